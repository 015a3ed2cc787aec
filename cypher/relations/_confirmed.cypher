// Whether `it` is confirmed. An entry may be linked to a person after it was read, and may then hold their own word.
(it.confirmed AND (it.memory_id IS NULL OR NOT EXISTS { MATCH (it)-[:TAKEN_FROM]->(source) WHERE <<entries/_personal of source>> }))

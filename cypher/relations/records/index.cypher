// Indexes entities by the keys that their records refer to.
UNWIND $rows AS row
MATCH (entity:Entity {id: row[0]}) WHERE entity.org = $org
SET entity.reference_terms = row[1]

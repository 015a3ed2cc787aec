// Whether the entry `it` is about a person, or was until they were erased. Whoever has a user id counts as one.
(it.about_erased IS NOT NULL OR EXISTS { MATCH (it)-[:ABOUT]->(whom) WHERE whom.kind = 'person' OR size(whom.user_ids) > 0 })

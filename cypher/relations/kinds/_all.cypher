// The organization's relations, as a branch of `db/graph/_of_organization`.
WHEN $kind = 'Relation' THEN <<entities/kinds/_entities of entity>> MATCH (entity)-[:SUBJECT_OF]->(n) RETURN n

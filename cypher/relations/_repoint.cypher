// Makes the edges of `relation` agree with its `subject_id` and `object_id`.
MATCH (subject:Entity {id: relation.subject_id}), (object:Entity {id: relation.object_id})
CALL (relation) { MATCH (relation)-[old:SUBJECT_OF|OBJECT]-() DELETE old }
CREATE (subject)-[:SUBJECT_OF]->(relation)-[:OBJECT]->(object)

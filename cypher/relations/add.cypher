// Stores relations, and returns their ids.
UNWIND $rows AS row
MATCH (subject:Entity {id: row.subject_id, org: $org}), (object:Entity {id: row.object_id, org: $org})
CREATE (subject)-[:SUBJECT_OF]->(relation:Relation)-[:OBJECT]->(object)
SET relation = row, relation.org = $org
WITH row, relation
CALL (row, relation) { MATCH (memory:Memory {id: row.memory_id}) CREATE (relation)-[:TAKEN_FROM]->(memory) }
RETURN row.id

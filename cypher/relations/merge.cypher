// Gives absorbed entities' relations to the kept ones, in order, and returns their ids.
UNWIND $merges AS pair
CALL (pair) {
  MATCH (:Entity {id: pair[0], org: $org})-[:SUBJECT_OF|OBJECT]-(relation)
  WITH DISTINCT pair, relation
  SET relation.subject_id = CASE relation.subject_id WHEN pair[0] THEN pair[1] ELSE relation.subject_id END,
    relation.object_id = CASE relation.object_id WHEN pair[0] THEN pair[1] ELSE relation.object_id END
  WITH relation
  <<relations/_repoint>>
  RETURN relation.id AS moved
}
RETURN moved

// Points the items that concern these entities at their sides as they are now, and closes those that are moot.
// Returns the ids of those that were open.
UNWIND $ids AS id
MATCH (:Entity {id: id, org: $org})<-[:CONCERNS]-(row:Review)
WITH DISTINCT row, row.status = 'open' AS open ORDER BY row.id DESC
CALL (row, open) {
  <<entities/reviews/_sides>>
  CALL (row) { MATCH (row)-[old:CONCERNS]->() DELETE old }
  CREATE (row)-[:CONCERNS]->(entity)
  FOREACH (side IN [side IN [other] WHERE side <> entity] | CREATE (row)-[:CONCERNS]->(side))
  FILTER open AND moot
  SET row.status = 'overtaken', row.decided_at = $now
}
FILTER open
RETURN row.id

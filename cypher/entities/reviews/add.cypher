// Queues items, in order, unless they are moot or a side has too many open. Returns the ids of those queued.
UNWIND $rows AS row
CALL (row) {
  <<entities/reviews/_sides>>
  FILTER NOT moot AND (row.kind <> 'near_miss' OR all(side IN [entity, other]
    WHERE COUNT { MATCH (side)<-[:CONCERNS]-(open) WHERE open.status = 'open' } < $most_open))
  CREATE (review:Review)-[:CONCERNS]->(entity)
  SET review = row, review.org = $org
  FOREACH (side IN [side IN [other] WHERE side <> entity] | CREATE (review)-[:CONCERNS]->(side))
  RETURN row.id AS added
}
RETURN added

// Binds `entity` and `other` to the two sides of the item `row` as they are now, and says how they stand.
MATCH (record:Record {id: row.record_id, org: $org})
MATCH (record)-[:DESCRIBES]->(entity)
MATCH (:Entity {id: row.other_id, org: $org})-[:MERGED_INTO]->*(other) WHERE NOT (other)-[:MERGED_INTO]->()
LET apart = <<entities/merges/_apart>>
LET queued = EXISTS {
  MATCH (entity)<-[:CONCERNS]-(twin)-[:CONCERNS]->(other) WHERE twin.status = 'open' AND twin.id <> row.id
}
LET moot = CASE row.kind
  WHEN 'near_miss' THEN entity = other OR other.id IN apart OR queued
  ELSE entity <> other
END

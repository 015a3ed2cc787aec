// Stores records under their entities. One that exists stays with the entity that it has.
UNWIND $rows AS row
MERGE (record:Record {key: row.key})
ON CREATE SET record += row {
  .id, .source_name, .external_id, .confidence, .tied_to, home_id: row.entity_id, org: $org, created_at: $now
}
SET record += row {.data, .profile, .reasons, updated_at: $now}
WITH record, row WHERE NOT (record)-[:DESCRIBES]->()
MATCH (entity:Entity {id: row.entity_id, org: $org})
CREATE (record)-[:DESCRIBES]->(entity)

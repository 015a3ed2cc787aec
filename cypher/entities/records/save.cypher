// Stores records under their entities. One that exists stays with the entity that it has.
// A former record comes before the one that takes its key.
UNWIND $rows AS row
MERGE (record:Record {id: row.id})
ON CREATE SET record += row {
  .source_name, .external_id, .confidence, .tied_to, home_id: row.entity_id, org: $org, created_at: $now
}
SET record += row {.data, .profile, .reasons, .retired, .pii_terms, updated_at: $now}
SET record.key = row.key, record.writer = row.writer, record.former = nullIf(row.former, false)
WITH record, row WHERE NOT (record)-[:DESCRIBES]->()
MATCH (entity:Entity {id: row.entity_id, org: $org})
CREATE (record)-[:DESCRIBES]->(entity)

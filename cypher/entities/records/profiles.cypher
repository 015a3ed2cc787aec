// Each entity's kind, the profiles of its records, oldest first, and its user ids.
UNWIND $ids AS id
MATCH (entity:Entity {id: id, org: $org})
CALL (entity) {
  MATCH (entity)<-[:DESCRIBES]-(record:Record)
  WITH record ORDER BY record.updated_at, record.id
  RETURN collect(record.profile) AS profiles,
    collect(CASE record.source_name WHEN 'kith:user' THEN record.external_id END) AS user_ids
}
RETURN [id, entity.kind, profiles, user_ids]

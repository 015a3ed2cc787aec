// The profiles of each entity's records, oldest first, and its user ids.
UNWIND $ids AS id
MATCH (:Entity {id: id, org: $org})<-[:DESCRIBES]-(record:Record)
WITH id, record ORDER BY record.updated_at, record.id
WITH id, collect(record.profile) AS profiles,
  collect(CASE record.source_name WHEN 'kith:user' THEN record.external_id END) AS user_ids
RETURN [id, profiles, user_ids]

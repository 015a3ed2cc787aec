// The profiles and data of an entity's newest source records.
MATCH (:Entity {id: $id, org: $org})-[:MERGED_INTO]->*(:Entity)<-[:DESCRIBES]-(record)
WHERE NOT record.source_name STARTS WITH 'kith:'
WITH record ORDER BY record.updated_at DESC, record.id DESC LIMIT $most
RETURN [record.profile, record.data]

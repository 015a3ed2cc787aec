// One page of each entity's records, newest first.
UNWIND $ids AS id
RETURN [id, COLLECT {
  MATCH (:Entity {id: id, org: $org})-[:MERGED_INTO]->*(entity:Entity)<-[:DESCRIBES]-(record:Record)
  FILTER record.org = $org
  FILTER record.created_at < $after_at OR (record.created_at = $after_at AND record.id < $after_id) // if $after_at
  WITH entity, record ORDER BY record.created_at DESC, record.id DESC LIMIT $limit
  RETURN <<entities/records/_shape>>
}]

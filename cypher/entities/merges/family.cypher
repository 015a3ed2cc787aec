// The entity that an id reads as, the tree of those that it absorbed, and its records, oldest first.
MATCH (:Entity {id: $id, org: $org})-[:MERGED_INTO]->*(entity:Entity)
WHERE NOT (entity)-[:MERGED_INTO]->()
RETURN [entity.id, COLLECT {
  MATCH (entity)<-[:MERGED_INTO]-*(kept)<-[:MERGED_INTO]-(absorbed)
  MATCH (absorbed)<-[:ABSORBED]-(merge) WHERE merge.undone_at IS NULL
  RETURN [absorbed.id, [kept.id, toString(merge.created_at)]]
}, COLLECT {
  MATCH (entity)<-[:DESCRIBES]-(record:Record)
  RETURN record {
    .id, .source_name, .profile, .home_id, .tied_to,
    moved: record.moved IS NOT NULL, created_at: toString(record.created_at)
  } ORDER BY record.created_at, record.id
}]

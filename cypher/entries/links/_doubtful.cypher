// Binds `entry` to each entry that was written by an entity's id while that id also stood for the side that the merge
// $id absorbed, or for the record $id.
CALL () {
  MATCH (merge:Merge {id: $id, org: $org})-[:ABSORBED]->(home) WHERE merge.undone_at IS NULL
  RETURN home, merge.created_at AS began, [] AS own
  UNION ALL
  MATCH (record:Record {id: $id, org: $org})
  MATCH (home:Entity {id: record.home_id})
  RETURN home, record.created_at AS began, [['id:' + home.id, record.created_at]] AS own
}
LET shared = own + COLLECT {
  MATCH (home)-[:MERGED_INTO]->*(absorbed)-[:MERGED_INTO]->(kept)
  MATCH (absorbed)<-[:ABSORBED]-(merge) WHERE merge.undone_at IS NULL
  RETURN ['id:' + kept.id, merge.created_at]
}
MATCH (home)-[:MERGED_INTO]->*(entity) WHERE NOT (entity)-[:MERGED_INTO]->()
MATCH (entity)<-[link:ABOUT]-(entry)
WHERE link.since >= began AND any(pair IN shared WHERE pair[0] IN link.through AND link.since >= pair[1])

// The ids of the entities that `entity`, or one that it absorbed, is kept apart from. Most have neither kind of edge.
CASE WHEN EXISTS { (entity)-[:MERGED_INTO|APART_FROM]-() } THEN COLLECT {
  MATCH (entity)<-[:MERGED_INTO]-*(member)
  MATCH (member)-[:APART_FROM]-(parted)
  MATCH (parted)-[:MERGED_INTO]->*(root) WHERE NOT (root)-[:MERGED_INTO]->()
  RETURN DISTINCT root.id
} ELSE [] END

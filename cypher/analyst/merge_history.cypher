// Merges, newest first: who made each, on what evidence, and whether it was undone.
WITH
  'demo' AS organization // the organization's name
MATCH (org:Organization {name: organization})
MATCH (kept:Entity)<-[:KEPT]-(merge:Merge {org: org.id})-[:ABSORBED]->(absorbed:Entity)
MATCH (kept)-[:MERGED_INTO]->*(current:Entity) WHERE NOT (current)-[:MERGED_INTO]->()
RETURN current.label AS kept, coalesce(absorbed.label, absorbed.id) AS absorbed, toString(merge.created_at) AS time,
  CASE WHEN merge.confidence IS NULL THEN 'by hand' ELSE 'by matching' END AS how, merge.merged_by AS by,
  merge.reasons AS reasons, merge.undone_by AS undone_by
ORDER BY merge.created_at DESC LIMIT 200

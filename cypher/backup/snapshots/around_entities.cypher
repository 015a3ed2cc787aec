// The labels and keys of what can change along with these entities, unnamed in the feed.
UNWIND $ids AS id
MATCH (:Entity {id: id, org: $org})-[:MERGED_INTO]->*(root) WHERE NOT (root)-[:MERGED_INTO]->()
WITH DISTINCT root
MATCH (root)<-[:MERGED_INTO]-*(member)
UNWIND [member] + [(member)<-[:DESCRIBES|KEPT|ABSORBED|CONCERNS|WAS_ABOUT]-(other) | other] AS n
FILTER n.id IS NOT NULL
RETURN DISTINCT [CASE WHEN n:Memory THEN 'Memory' ELSE labels(n)[0] END, n.id]

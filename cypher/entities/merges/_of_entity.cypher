// Binds `merge` to each merge that the entity `id`, or one that it absorbed, took part in.
MATCH (:Entity {id: id, org: $org})<-[:MERGED_INTO]-*(member)
MATCH (member)<-[:KEPT|ABSORBED]-(merge:Merge)
WITH DISTINCT merge

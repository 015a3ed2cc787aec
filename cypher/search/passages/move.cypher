// Counts these memories' passages towards other spaces, before they are refiled there.
UNWIND $owners AS metadata
CALL (metadata) {
  MATCH (:Memory {id: metadata.owner, org: $org})<-[:OF]-(p:Passage)
  WITH p.space AS id, count(*) AS size
  MERGE (target:Space {id: metadata.space})
  SET target.org = $org, target.size = coalesce(target.size, 0) + size
  MATCH (space:Space {id: id})
  SET space.size = space.size - size
  FILTER space.size <= 0
  DELETE space
}

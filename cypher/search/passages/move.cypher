// Counts these memories' passages towards other spaces, before they are refiled there.
UNWIND $cards AS card
CALL (card) {
  MATCH (:Memory {id: card.owner, org: $org})<-[:OF]-(p:Passage)
  WITH p.space AS id, count(*) AS size
  MERGE (target:Space {id: card.space})
  SET target.org = $org, target.size = coalesce(target.size, 0) + size
  MATCH (space:Space {id: id})
  SET space.size = space.size - size
  FILTER space.size <= 0
  DELETE space
}

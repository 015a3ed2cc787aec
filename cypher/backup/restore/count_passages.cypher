// Counts these memories' passages towards their spaces' sizes.
UNWIND $places AS place
MATCH (memory) WHERE elementId(memory) = place
MATCH (memory)<-[:OF]-(p)
WITH p.space AS id, count(*) AS size
MERGE (space:Space {id: id})
SET space.org = $org, space.size = coalesce(space.size, 0) + size

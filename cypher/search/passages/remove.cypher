// Deletes these memories' passages, and any space that is left empty.
UNWIND $owners AS owner
MATCH (:Memory {id: owner, org: $org})<-[:OF]-(p:Passage)
WITH p.space AS id, collect(DISTINCT p) AS passages
FOREACH (p IN passages | DETACH DELETE p)
MATCH (space:Space {id: id})
SET space.size = space.size - size(passages)
FILTER space.size <= 0
DELETE space

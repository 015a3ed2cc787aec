// Removes a retired generation's vectors from these memories' passages.
UNWIND $owners AS owner
MATCH (:Memory {id: owner, org: $org})<-[:OF]-(p:Passage)
REMOVE p.embedding

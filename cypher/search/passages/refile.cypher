// Changes what passages say about their owners.
UNWIND $owners AS metadata
MATCH (:Memory {id: metadata.owner, org: $org})<-[:OF]-(p:Passage)
SET p += metadata
SET p.entity = <<search/passages/_entity>>

// Changes what passages say about their owners.
UNWIND $owners AS metadata
MATCH (memory:Memory {id: metadata.owner, org: $org})<-[:OF]-(p:Passage)
SET p += metadata, p.replaced_by = coalesce(metadata.replaced_by, <<search/replacements/_successor of memory>>)
SET p.entity = <<search/passages/_entity>>

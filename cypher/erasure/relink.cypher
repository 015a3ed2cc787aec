// Copies the links that shared entries have left to their passages.
UNWIND $ids AS id
MATCH (entry:Memory {id: id, org: $org})
<<passages/_relink>>

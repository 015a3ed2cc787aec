// Deletes entries that have no passages left, with their revisions, and returns their ids and authors.
UNWIND $ids AS id
MATCH (entry:Memory {id: id, org: $org})
LET author = entry.author
CALL (entry) { MATCH (entry)<-[:REVISION_OF]-(revision) DETACH DELETE revision }
DETACH DELETE entry
RETURN [id, author]

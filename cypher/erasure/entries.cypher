// Deletes entries that have no passages left, with their revisions.
UNWIND $ids AS id
MATCH (entry:Memory {id: id, org: $org})
CALL (entry) { MATCH (entry)<-[:REVISION_OF]-(revision) DETACH DELETE revision }
DETACH DELETE entry

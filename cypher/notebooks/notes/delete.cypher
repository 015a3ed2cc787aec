// Deletes notes.
UNWIND $ids AS id
MATCH (note:Memory {id: id, org: $org})
DETACH DELETE note

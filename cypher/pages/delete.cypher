// Deletes pages whose passages and revisions are already gone.
UNWIND $ids AS id
MATCH (page:Memory:Page {id: id, org: $org})
USING INDEX SEEK page:Memory(id)
DETACH DELETE page

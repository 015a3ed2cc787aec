// Deletes a page whose passages are already gone.
MATCH (page:Memory:Page {id: $id, org: $org})
DETACH DELETE page

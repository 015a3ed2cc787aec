// Deletes conversations that have no turns left.
UNWIND $ids AS id
MATCH (conversation:Conversation {id: id, org: $org})
DETACH DELETE conversation

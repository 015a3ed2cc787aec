// The readable conversations among these.
UNWIND $ids AS id
MATCH (conversation:Conversation {id: id})
USING INDEX SEEK conversation:Conversation(id)
WHERE <<notebooks/_readable of conversation>>
RETURN <<notebooks/conversations/_shape>>

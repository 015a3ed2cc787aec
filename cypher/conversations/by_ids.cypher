// The readable conversations among these.
UNWIND $ids AS id
MATCH (conversation:Conversation {id: id})
USING INDEX conversation:Conversation(id)
WHERE <<notebooks/_readable of conversation>>
RETURN <<conversations/_shape>>

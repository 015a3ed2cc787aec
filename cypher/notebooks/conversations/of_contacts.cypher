// The readable conversations with these contacts, oldest first.
UNWIND $ids AS id
MATCH (:Contact {id: id})<-[:WITH]-(conversation)
WHERE <<notebooks/_readable of conversation>>
AND conversation.agent = $agent // if $agent
RETURN <<notebooks/conversations/_shape>> ORDER BY conversation.started_at, conversation.id

// Binds `conversation` to each readable conversation that passes a filter.
UNWIND $contact_ids AS id MATCH (:Contact {id: id})<-[:WITH]-(conversation:Conversation) // if $contact_ids
MATCH (conversation:Conversation)
USING INDEX SEEK conversation:Conversation(org, started_at, id) // if $by_time
USING INDEX SEEK conversation:Conversation(org, session_key) // if $by_session_key
USING INDEX SEEK conversation:Conversation(org, noticing, started_at, id) // if $by_noticing
USING INDEX SEEK conversation:Conversation(org, agent, started_at, id) // if $by_agent
WHERE conversation.started_at IS NOT NULL AND conversation.id IS NOT NULL AND <<notebooks/_readable of conversation>>
AND conversation.agent = $agent // if $agent
AND conversation.session_key = $session_key // if $session_key
AND conversation.noticing = $noticing // if $noticing

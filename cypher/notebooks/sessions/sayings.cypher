// The turns of a session that have one of these texts or times, and are not forgotten. Other texts are null.
MATCH (conversation:Conversation {org: $org, session_key: $session_key})
USING INDEX SEEK conversation:Conversation(org, session_key)
WHERE conversation.agent = $agent AND conversation.contact_key = $contact_key AND conversation.audience = $audience
AND coalesce(conversation.searchable, false) = $searchable AND (conversation.noticing = 'off') = $off
AND <<notebooks/_readable of conversation>>
MATCH (turn)-[:SAID_IN]->(conversation)
WHERE (turn.text IN $texts OR turn.occurred_at IN $times) AND NOT coalesce(turn.withdrawn, false)
RETURN DISTINCT [CASE WHEN turn.text IN $texts THEN turn.text END, toString(turn.occurred_at)]

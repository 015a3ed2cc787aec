// The agents and session keys of the conversations under these keys, other than those in $own.
UNWIND $keys AS key
MATCH (conversation:Conversation {org: $org, session_key: key})
USING INDEX SEEK conversation:Conversation(org, session_key)
WHERE NOT conversation.id IN $own
RETURN DISTINCT [conversation.agent, key]

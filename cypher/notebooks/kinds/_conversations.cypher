// Binds `it` to each of the organization's conversations.
MATCH (it:Conversation {org: $org}) USING INDEX SEEK it:Conversation(org, session_key) WHERE it.session_key IS NOT NULL

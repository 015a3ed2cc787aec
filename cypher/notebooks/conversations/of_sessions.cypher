// The latest readable conversation under each agent's session key.
UNWIND $sessions AS session
CALL (session) {
  MATCH (conversation:Conversation {org: $org, session_key: session[1]})
  WHERE conversation.agent = session[0] AND <<notebooks/_readable of conversation>>
  RETURN conversation ORDER BY conversation.started_at DESC, conversation.id DESC LIMIT 1
}
RETURN <<notebooks/conversations/_shape>>

// What decides how a conversation starts or goes on: its agent, how many people hold its key, and what its session has
// been sent, with that session's latest conversation if it is readable, and that one's last words.
LET session = COLLECT { MATCH (session:Session {org: $org, id: $session}) RETURN session }[0]
LET conversation = COLLECT {
  MATCH (conversation:Conversation {id: session.conversation_id}) USING INDEX SEEK conversation:Conversation(id)
  WHERE <<notebooks/_readable of conversation>>
  RETURN conversation
}[0]
RETURN [
  COLLECT { MATCH (agent:Agent {org: $org, name: $agent}) RETURN <<notebooks/agents/_shape>> }[0],
  COUNT { MATCH (:Identifier {id: $identifier})<-[:HAS]-(entity) WHERE entity.kind = 'person' RETURN entity LIMIT 2 } > 1,
  coalesce(session.digests, ''),
  coalesce(session.increments, false),
  <<notebooks/conversations/_shape>>,
  COLLECT { MATCH (turn:Turn {conversation_id: conversation.id, position: conversation.turn_count - 1}) RETURN turn.text }[0]
]

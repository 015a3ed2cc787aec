// For each readable conversation, a first position and a count: those turns, in order.
UNWIND $stretches AS stretch
LET id = stretch[0]
RETURN COLLECT {
  MATCH (conversation:Conversation {id: id})
  USING INDEX SEEK conversation:Conversation(id)
  WHERE <<notebooks/_readable of conversation>>
  MATCH (turn:Turn {conversation_id: id})
  WHERE turn.position >= stretch[1] AND turn.position < stretch[1] + stretch[2] AND turn.org = $org
  RETURN <<notebooks/turns/_shape>> ORDER BY turn.position
}

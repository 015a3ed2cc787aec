// Each conversation's turns, in order, from a position on.
UNWIND $ids AS id
RETURN [id, COLLECT {
  MATCH (conversation:Conversation {id: id})
  USING INDEX SEEK conversation:Conversation(id)
  WHERE <<notebooks/_readable of conversation>>
  MATCH (turn:Turn {conversation_id: id})
  WHERE turn.position >= $start AND turn.position < $start + $limit AND turn.org = $org
  RETURN turn {.*, pii_terms: null, at: toString(turn.at)} ORDER BY turn.position
}]

// The readable notes that were learned in each conversation, oldest first.
UNWIND $ids AS id
RETURN [id, COLLECT {
  MATCH (:Conversation {id: id})<-[:LEARNED_IN]-(note)
  WHERE <<notebooks/_readable of note>>
  RETURN <<notebooks/notes/_shape>> ORDER BY note.created_at, note.id
}]

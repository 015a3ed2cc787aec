// Binds `note` to each note about these contacts. With $working, also to the working notes of their conversations: those
// learned in one, and those added under its session key without naming a conversation.
UNWIND $ids AS id
MATCH (contact:Contact {id: id, org: $org})
CALL (contact) {
  MATCH (contact)<-[:ABOUT]-(note) RETURN note
  UNION // if $working
  MATCH (contact)<-[:WITH]-()<-[:LEARNED_IN]-(note) WHERE note.scope = 'per_session' RETURN note // if $working
  UNION // if $working
  MATCH (contact)<-[:WITH]-(conversation) // if $working
  MATCH (note:Note {space: conversation.session_space}) USING INDEX SEEK note:Note(space, gist) // if $working
  WHERE note.gist IS NOT NULL AND note.conversation_id IS NULL RETURN note // if $working
}
WITH DISTINCT note

// Links `conversation` to the notes in the list `it`, from the place `first` on. The edge keeps how each one stood.
UNWIND range(0, size(it) - 1) AS place
WITH conversation, first + place AS position, it[place] AS note
CREATE (conversation)-[:REREAD {
  position: position, hearsay: note.hearsay, remember_always: note.remember_always, learned_at: note.learned_at
}]->(note)

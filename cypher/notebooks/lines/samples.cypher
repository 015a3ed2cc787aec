// Each line's latest readable notes, with their days and vectors.
UNWIND $ids AS id
CALL (id) {
  MATCH (note:Note {line_id: id})
  USING INDEX SEEK note:Note(org, line_id, created_at, id)
  WHERE note.created_at IS NOT NULL AND note.id IS NOT NULL AND <<notebooks/_readable of note>>
  RETURN note ORDER BY note.org DESC, note.line_id DESC, note.created_at DESC, note.id DESC LIMIT $most
}
MATCH (note)<-[:OF]-(p:Passage {ordinal: 0})
WITH [id, left(note.content, 1000), toString(date(note.created_at)), p.embedding] AS row
WHERE none(value IN row WHERE value IS NULL)
RETURN row

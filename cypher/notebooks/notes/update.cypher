// Stores changed notes. Before a note's words change, each conversation that reread them is given its own copy, and
// it loses its answers.
UNWIND $notes AS row
MATCH (note:Memory {id: row.id, org: $org})
CALL (row, note) {
  FILTER note.content <> row.content
  MATCH (note)<-[reread:REREAD]-()
  WHERE reread.words IS NULL
  SET reread.words = note.content, reread.pii_terms = note.pii_terms
}
CALL (row, note) {
  FILTER note.content <> row.content
  MATCH (note)<-[produced:PRODUCED]-(line)
  WHERE line.answers IS NOT NULL
  SET produced.sorting = null, line.sort_at = $now
}
SET note += row
<<notebooks/lines/_produced>>

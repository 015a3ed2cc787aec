// Stores changed notes. Before a note's words change, each conversation that reread them is given its own copy.
UNWIND $notes AS row
MATCH (note:Memory {id: row.id, org: $org})
CALL (row, note) {
  FILTER note.content <> row.content
  MATCH (note)<-[reread:REREAD]-()
  WHERE reread.words IS NULL
  SET reread.words = note.content, reread.pii_terms = note.pii_terms
}
SET note += row

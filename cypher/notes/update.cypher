// Stores changed notes. Before a note's words change, each conversation that reread them is given its own copy.
UNWIND $notes AS row
MATCH (note:Memory {id: row.id, org: $org})
CALL (row, note) {
  FILTER note.content <> row.content
  MATCH (note)<-[reread:REREAD]-()
  SET reread.words = coalesce(reread.words, note.content)
}
SET note += row

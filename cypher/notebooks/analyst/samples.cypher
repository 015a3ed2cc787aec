// Each line's latest readable notes: who gave each one, and its answer if it is sorted, or else its words and vector.
UNWIND $ids AS id
MATCH (line:Line {id: id, org: $org})
CALL (id) {
  CALL (id) {
    MATCH (note:Note {line_id: id})
    USING INDEX SEEK note:Note(org, line_id, created_at, id)
    WHERE note.created_at IS NOT NULL AND note.id IS NOT NULL AND <<notebooks/_readable of note>>
    RETURN note ORDER BY note.org DESC, note.line_id DESC, note.created_at DESC, note.id DESC LIMIT $most
    UNION ALL
    MATCH ()-[also:PRODUCED {other_line_id: id}]->(note)
    USING INDEX SEEK also:PRODUCED(other_line_id)
    WHERE <<notebooks/_readable of note>>
    RETURN note
  }
  RETURN note ORDER BY note.created_at DESC, note.id DESC LIMIT $most
}
MATCH (note)<-[produced:PRODUCED]-(line)
OPTIONAL MATCH (note)-[:LEARNED_IN]->(talk) WHERE note.contact_key IS NULL AND talk.identified
LET source = coalesce(talk, note), grouped = line.answers IS NULL
RETURN [id, {
  id: note.id, created_at: toString(note.created_at), learned_at: toString(note.learned_at),
  contact_key: CASE WHEN NOT coalesce(source.set_aside, false) THEN source.contact_key END,
  conversation_id: note.conversation_id,
  answer: CASE WHEN produced.sorting = line.sorting THEN produced.answer END,
  content: CASE WHEN grouped THEN left(note.content, 1000) ELSE '' END,
  vector: CASE WHEN grouped THEN head(COLLECT { MATCH (note)<-[:OF]-(p:Passage {ordinal: 0}) RETURN p.embedding }) END
}]

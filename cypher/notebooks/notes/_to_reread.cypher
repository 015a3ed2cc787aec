// Binds `reread` to the notes that an agent rereads, in order: those remembered always, the latest of every line, then
// the rest of the person's and the rest of the business's, each with its lines taking turns.
// A business note that is held back has no `open_space`, and reaches only the caller whom it came from.
LET business = $business, person = $person
LET always = COLLECT {
  MATCH (note:Note {space: business, remember_always: true})
  WHERE note.open_space IS NOT NULL AND <<notebooks/_readable of note>>
  RETURN note ORDER BY note.learned_at DESC, note.id DESC
}
LET known = COLLECT {
  <<notebooks/notes/_in_space of person>> AND NOT coalesce(note.set_aside, false)
  RETURN note
  UNION
  MATCH (note:Note {open_space: business})
  USING INDEX SEEK note:Note(open_space, learned_at, id)
  WHERE note.learned_at IS NOT NULL AND note.id IS NOT NULL AND note.remember_always IS NULL
    AND <<notebooks/_readable of note>>
  RETURN note ORDER BY note.open_space DESC, note.learned_at DESC, note.id DESC LIMIT $bound
  UNION
  MATCH (:Agent {org: $org, name: $agent})-[:FOLLOWS]->(line)
  CALL (business, line) {
    LET line_id = line.id
    MATCH (note:Note {open_space: business, line_id: line_id})
    USING INDEX SEEK note:Note(open_space, line_id, learned_at, id)
    WHERE note.learned_at IS NOT NULL AND note.id IS NOT NULL AND note.remember_always IS NULL
      AND <<notebooks/_readable of note>>
    RETURN note ORDER BY note.open_space DESC, note.line_id DESC, note.learned_at DESC, note.id DESC LIMIT 1
  }
  RETURN note
}
LET held_back = COLLECT {
  MATCH (:Contact {id: $contact_id})<-[:WITH]-(earlier)<-[:LEARNED_IN]-(note)
  WHERE earlier.identified AND NOT coalesce(earlier.set_aside, false)
    AND note.space = business AND note.open_space IS NULL AND <<notebooks/_readable of note>>
    AND none(other IN always + known WHERE other.gist = note.gist)
  RETURN note
}
LET ranked = COLLECT {
  UNWIND known + held_back AS note
  UNWIND [coalesce(note.line_id, '')] + coalesce(note.other_line_ids, []) AS line_id
  WITH note, line_id, note.space <> person AS general ORDER BY note.learned_at DESC, note.id DESC
  WITH general, line_id, collect(note)[..$bound] AS notes
  UNWIND range(0, size(notes) - 1) AS place
  // The person's notes without a line take their turn as one more line. The business's wait for the second.
  WITH general, notes[place] AS note, min(place + toInteger(general AND line_id = '')) AS turn
  RETURN note ORDER BY turn > 0, general, turn, note.learned_at DESC, note.id DESC LIMIT $bound
}
LET reread = (always + ranked)[..$bound]

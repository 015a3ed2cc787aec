// Binds `reread` to the notes that an agent rereads, in order: those remembered always, the person's, then the rest.
// A business note that is held back has no `open_space`, and reaches only the caller whom it came from.
LET business = $business, person = $person
LET always = COLLECT {
  MATCH (note:Note {space: business, remember_always: true})
  WHERE note.open_space IS NOT NULL AND <<notebooks/_readable of note>>
  RETURN note ORDER BY note.learned_at DESC, note.id DESC
}
LET personal = COLLECT {
  <<notebooks/notes/_in_space of person>> AND NOT coalesce(note.set_aside, false)
  RETURN note ORDER BY note.space DESC, note.learned_at DESC, note.id DESC LIMIT $bound
}
LET others = COLLECT {
  CALL (business) {
    MATCH (note:Note {open_space: business})
    USING INDEX SEEK note:Note(open_space, learned_at, id)
    WHERE note.learned_at IS NOT NULL AND note.id IS NOT NULL AND note.remember_always IS NULL
      AND <<notebooks/_readable of note>>
    RETURN note ORDER BY note.open_space DESC, note.learned_at DESC, note.id DESC LIMIT $bound
    UNION ALL
    MATCH (:Contact {id: $contact_id})<-[:WITH]-(earlier)<-[:LEARNED_IN]-(note)
    WHERE earlier.identified AND NOT coalesce(earlier.set_aside, false)
      AND note.space = business AND note.open_space IS NULL AND <<notebooks/_readable of note>>
    RETURN note
  }
  RETURN note ORDER BY note.learned_at DESC, note.id DESC LIMIT $bound
}
LET reread = (always + personal + others)[..$bound]

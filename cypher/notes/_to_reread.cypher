// Binds `reread` to the notes that an agent rereads, in order: those remembered always, the person's, then the rest.
LET business = $business, person = $person
LET always = COLLECT {
  MATCH (note:Note {space: business, remember_always: true})
  WHERE <<notebooks/_readable of note>>
  RETURN note ORDER BY note.learned_at DESC, note.id DESC
}
LET personal = COLLECT {
  <<notes/_in_space of person>>
  RETURN note ORDER BY note.space DESC, note.learned_at DESC, note.id DESC LIMIT $bound
}
LET others = COLLECT {
  <<notes/_in_space of business>> AND note.remember_always IS NULL
  RETURN note ORDER BY note.space DESC, note.learned_at DESC, note.id DESC LIMIT $bound
}
LET reread = (always + personal + others)[..$bound]

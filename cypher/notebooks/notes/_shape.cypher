// `note` as a Note.
note {
  .*, created_at: toString(note.created_at), learned_at: toString(note.learned_at), expires_at: toString(note.expires_at)
}

// The notes that an agent would reread now.
<<notebooks/notes/_to_reread>>
UNWIND reread AS note
FILTER <<notebooks/_readable of note>>
RETURN <<notebooks/notes/_shape>>

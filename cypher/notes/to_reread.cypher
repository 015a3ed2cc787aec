// The notes that an agent would reread now.
<<notes/_to_reread>>
UNWIND reread AS note
FILTER <<notebooks/_readable of note>>
RETURN <<notes/_shape>>

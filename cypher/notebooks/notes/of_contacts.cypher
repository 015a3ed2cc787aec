// The readable notes about these contacts, oldest first.
<<notebooks/notes/_of_contacts>>
WHERE <<notebooks/_readable of note>>
RETURN <<notebooks/notes/_shape>> ORDER BY note.created_at, note.id

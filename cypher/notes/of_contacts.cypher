// The readable notes about these contacts, oldest first.
<<notes/_of_contacts>>
WHERE <<notebooks/_readable of note>>
RETURN <<notes/_shape>> ORDER BY note.created_at, note.id

// Every note about these contacts, oldest first, and whether it is readable. A receipt counts only the readable.
<<notebooks/notes/_of_contacts>>
WHERE note.org = $org AND note.audience IS NOT NULL
AND note.agent = $agent // if $agent
RETURN [<<notebooks/notes/_shape>>, (<<notebooks/_readable of note>>)] ORDER BY note.created_at, note.id

// How many of an agent's business notes are remembered always.
MATCH (note:Note {space: $space, remember_always: true})
WHERE <<notebooks/_readable of note>>
RETURN count(note)

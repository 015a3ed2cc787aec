// Binds `note` to each readable note of the space `it`, and leaves the WHERE open.
MATCH (note:Note {space: it})
USING INDEX SEEK note:Note(space, learned_at, id)
WHERE note.learned_at IS NOT NULL AND note.id IS NOT NULL AND <<notebooks/_readable of note>>

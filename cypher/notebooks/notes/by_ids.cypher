// The readable notes among these.
UNWIND $ids AS id
MATCH (note:Memory:Note {id: id})
USING INDEX SEEK note:Memory(id)
WHERE <<notebooks/_readable of note>>
RETURN <<notebooks/notes/_shape>>

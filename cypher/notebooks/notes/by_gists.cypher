// The notes that may say the same as some new ones: the new one's id, the stored note, and the cosine of the two.
UNWIND $wanted AS wanted
MATCH (note:Note {space: wanted.space, gist: wanted.gist})
USING INDEX SEEK note:Note(space, gist)
WHERE note.audience = wanted.audience AND <<notebooks/_readable of note>>
MATCH (note)<-[:OF]-(p:Passage {ordinal: 0})
RETURN [wanted.id, <<notebooks/notes/_shape>>, 2 * vector.similarity.cosine(p.embedding, wanted.vector) - 1]

// The notes that may say the same as some new ones: the new one's id, the stored note, and the cosine of the two.
// What a caller says of the business only repeats what the same caller said, so that tallies can count each.
UNWIND $wanted AS wanted
MATCH (note:Note {space: wanted.space, gist: wanted.gist})
USING INDEX SEEK note:Note(space, gist)
WHERE note.audience = wanted.audience AND <<notebooks/_readable of note>>
  AND (wanted.said_in IS NULL OR note.conversation_id = wanted.said_in OR EXISTS {
    MATCH (note)-[:LEARNED_IN]->(earlier), (talk:Conversation {id: wanted.said_in})
    WHERE earlier.contact_id = talk.contact_id
      AND all(each IN [earlier, talk] WHERE each.identified AND NOT coalesce(each.set_aside, false))
  })
MATCH (note)<-[:OF]-(p:Passage {ordinal: 0})
RETURN [wanted.id, <<notebooks/notes/_shape>>, 2 * vector.similarity.cosine(p.embedding, wanted.vector) - 1]

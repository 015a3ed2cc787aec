// What each conversation reread, as it stood then, of the notes that can be read now.
UNWIND $ids AS id
RETURN [id, COLLECT {
  MATCH (:Conversation {id: id})-[reread:REREAD]->(note)
  WHERE <<notebooks/_readable of note>>
  WITH reread.position AS position, {
    id: note.id, scope: note.scope, words: coalesce(reread.words, note.content), hearsay: reread.hearsay,
    remember_always: coalesce(reread.remember_always, false), learned_at: toString(reread.learned_at)
  } AS row
  RETURN row ORDER BY position
}]

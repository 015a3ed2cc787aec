// The id and words of a line's latest notes that have not been sorted into its present answers.
MATCH (line:Line {id: $id, org: $org})-[produced:PRODUCED]->(note)
WHERE coalesce(produced.sorting <> line.sorting, true) AND <<notebooks/_readable of note>>
RETURN [note.id, note.content] ORDER BY note.created_at DESC, note.id DESC LIMIT $limit

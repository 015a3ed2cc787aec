// Returns candidates: the passages in `near`, whose `similarities` are known, and those in `worded`. `reached` is how
// many the meaning arm went through. A similarity is (1 + cosine) / 2, as both the index and the function give it.
LET question = toFloatList($vector), passages = near + [p IN worded WHERE NOT p IN near]
LET rows = COLLECT {
  UNWIND range(0, size(passages) - 1) AS place
  WITH place, passages[place] AS p WHERE <<search/_in_scope>>
  WITH place, p, CASE WHEN place < size(near) THEN similarities[place] ELSE vector.similarity.cosine(p.embedding, question) END AS similarity
  RETURN [
    place < size(near), p.owner, p.ordinal, 2 * similarity - 1, p.words, p.at, p.session, p.position, p.entities,
    p.replaced_by, coalesce(p.status = $superseded, false)
  ]
}
RETURN {
  rows: rows,
  reached: reached,
  size: coalesce(COLLECT { MATCH (space:Space {id: $space}) RETURN space.size }[0], 0),
  names: COLLECT {
    UNWIND rows AS row
    UNWIND row[8] AS id
    WITH DISTINCT id
    MATCH (entity:Entity {id: id})
    WITH id, coalesce(entity.label, entity.user_ids[0]) AS name WHERE name IS NOT NULL
    RETURN [id, name]
  }
}

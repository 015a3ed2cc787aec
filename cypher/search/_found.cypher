// Returns the passages in `near` and `worded` as candidates. `reached` is how many the meaning arm went through.
// It is all one row, since the driver's cost is mostly per row.
LET question = toFloatList($vector)
LET rows = COLLECT {
  UNWIND near + worded AS p
  WITH DISTINCT p WHERE <<search/_in_scope>>
  WITH [
    p.owner, p.ordinal, 2 * vector.similarity.cosine(p.embedding, question) - 1, p.words, p.at, p.session, p.position,
    p.entities, p.replaced_by, coalesce(p.status = $superseded, false)
  ] AS row
  // A passage that is being deleted reads as nulls.
  WHERE none(i IN [0, 1, 2, 3, 4, 7] WHERE row[i] IS NULL)
  RETURN row
}
RETURN {
  rows: rows,
  reached: reached,
  owners: COUNT { UNWIND near AS p WITH p WHERE <<search/_in_scope>> RETURN DISTINCT p.owner },
  size: coalesce(COLLECT { MATCH (space:Space {id: $space}) RETURN space.size }[0], 0),
  names: COLLECT {
    UNWIND rows AS row
    UNWIND row[7] AS id
    WITH DISTINCT id
    MATCH (entity:Entity {id: id})
    WITH id, coalesce(entity.label, entity.user_ids[0]) AS name WHERE name IS NOT NULL
    RETURN [id, name]
  }
}

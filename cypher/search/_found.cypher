// Returns the candidates among rows of `p` and its `closeness`, and how many rows were `reached`.
WITH count(*) AS reached, collect(CASE WHEN <<search/_in_scope>> THEN [
  p.owner, p.ordinal, closeness, p.words, p.at, p.session, p.position, p.entities, p.replaced_by,
  coalesce(p.status = $superseded, false)
] END) AS rows
RETURN [
  rows,
  reached,
  coalesce(COLLECT { MATCH (space:Space {id: $space}) RETURN space.size }[0], 0),
  COLLECT {
    UNWIND rows AS row
    UNWIND row[7] AS id
    WITH DISTINCT id
    MATCH (entity:Entity {id: id})
    WITH id, coalesce(entity.label, entity.user_ids[0]) AS name WHERE name IS NOT NULL
    RETURN [id, name]
  }
]

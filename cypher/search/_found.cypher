// Returns the candidates among rows of `p`, its `score` and whether it is `near` in meaning, how many rows were near,
// and how many were not in the scope.
WITH count(*) AS nominated, count(CASE WHEN near THEN 1 END) AS reached, collect(CASE WHEN <<search/_in_scope>> THEN [
  p.owner, p.ordinal, 2 * score - 1, p.words, p.at, p.session, p.position, p.entities, p.replaced_by,
  coalesce(p.status = $superseded, false), near
] END) AS rows
RETURN [
  rows,
  reached,
  nominated - size(rows),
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

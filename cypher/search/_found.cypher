// Returns the candidates among rows of `p` and its `score`, which is null unless it was found by meaning. With them go
// how many were found that way, how many rows were not in the scope, the size of the space, and the names of their
// entities and of those that the question may mention.
// A score is (1 + cosine) / 2, as both the index and the function give it. One projection reads a node in one pass.
WITH score IS NOT NULL AS near, coalesce(score, vector.similarity.cosine(p.embedding, $vector)) AS score, p {
  .org, .space, .owner, .ordinal, .words, .at, .ends, .session, .position, .entities, .replaced_by, .status, .type, .dates
  , .author // if $author
  , .project // if $project
  , .task // if $task
  , .source // if $source
  , .source_type // if $source_type
  , .audience // if $audience
  , .marks // if $marks
} AS p
WITH count(*) AS candidates, count(CASE WHEN near THEN 1 END) AS reached, collect(CASE WHEN <<search/_in_scope>> THEN [
  p.owner, p.ordinal, 2 * score - 1, p.words, p.at, p.session, p.position, p.entities, p.replaced_by,
  coalesce(p.status = $superseded, false), p.type, coalesce(p.dates, []), near
] END) AS rows
RETURN [
  rows,
  reached,
  candidates - size(rows),
  <<search/_size>>,
  COLLECT {
    UNWIND rows AS row
    UNWIND row[7] AS id
    WITH DISTINCT id
    MATCH (entity:Entity {id: id})
    WITH id, coalesce(entity.label, entity.user_ids[0]) AS name WHERE name IS NOT NULL
    RETURN [id, name]
  }
  + COLLECT { // if $mentioned
    CALL db.index.fulltext.queryNodes('entity_terms', $mentioned, {limit: 10}) YIELD node AS entity // if $mentioned
    FILTER entity.org = $org AND entity.label IS NOT NULL // if $mentioned
    RETURN [entity.id, entity.label] // if $mentioned
  } // if $mentioned
]

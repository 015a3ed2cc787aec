// Candidates by comparing every passage in the scope with the question. No row if there are $most or more,
// unless a part will do.
LET everything = COLLECT { CALL db.index.fulltext.queryNodes('words', $everything, {limit: $most}) YIELD node RETURN node }
FILTER size(everything) < $most // unless $part
CALL (everything) {
  UNWIND everything AS p
  FILTER <<search/_linked>>
  WITH p, vector.similarity.cosine(p.embedding, $vector) AS score WHERE score IS NOT NULL
  ORDER BY score DESC
  WITH p.owner AS owner, collect(p)[0] AS p, max(score) AS score ORDER BY score DESC LIMIT $each
  <<search/_found>> AS found
}
RETURN found

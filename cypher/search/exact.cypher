// Candidates by comparing every passage in the scope with the question, unless there are $most or more.
LET everything = COLLECT { CALL db.index.fulltext.queryNodes('words', $everything, {limit: $most}) YIELD node RETURN node }
LET reached = size(everything), floats = toFloatList($vector)
CALL (everything, reached, floats) {
  UNWIND CASE WHEN reached < $most THEN everything ELSE [] END AS p
  WITH p, vector.similarity.cosine(p.embedding, floats) AS similarity WHERE similarity IS NOT NULL
  ORDER BY similarity DESC
  WITH p.owner AS owner, collect(p)[0] AS best, max(similarity) AS highest ORDER BY highest DESC LIMIT $each
  RETURN collect(best) AS near, collect(highest) AS similarities
}
<<search/_by_words>>
<<search/_found>>

// Candidates by comparing every passage in the scope with the question, unless there are $most or more.
LET everything = COLLECT { CALL db.index.fulltext.queryNodes('words', $everything, {limit: $most}) YIELD node RETURN node }
LET reached = size(everything), floats = toFloatList($vector)
LET near = COLLECT {
  UNWIND CASE WHEN reached < $most THEN everything ELSE [] END AS p
  WITH p, vector.similarity.cosine(p.embedding, floats) AS similarity WHERE similarity IS NOT NULL
  ORDER BY similarity DESC
  WITH p.owner AS owner, collect(p)[0] AS best, max(similarity) AS highest
  RETURN best ORDER BY highest DESC LIMIT $each
}
<<search/_by_words>>
<<search/_found>>

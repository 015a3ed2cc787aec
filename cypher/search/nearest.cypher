// Candidates from both indexes. A score is (1 + cosine) / 2, as both the index and the function give it.
CALL () {
  MATCH (p:Passage) SEARCH p IN (VECTOR INDEX meaning FOR $vector WHERE <<search/_indexed>> LIMIT $each) SCORE AS score
  RETURN p, score, true AS near
  UNION ALL // if $words
  CALL db.index.fulltext.queryNodes('words', $words, {limit: $each}) YIELD node AS p // if $words
  RETURN p, vector.similarity.cosine(p.embedding, $vector) AS score, false AS near // if $words
}
<<search/_found>>

// Returns the vector index's `p` and `score`, and then the best by words. Both scores are (1 + cosine) / 2.
RETURN p, score, true AS near
UNION ALL // if $words
CALL db.index.fulltext.queryNodes('words', $words, {limit: $each}) YIELD node AS p // if $words
RETURN p, vector.similarity.cosine(p.embedding, $vector) AS score, false AS near // if $words

// Candidates from the full-text index, with their vectors, so that it need not wait for the question's.
CALL db.index.fulltext.queryNodes('words', $words, {limit: $each}) YIELD node AS p
LET closeness = vector(p.embedding, $dimensions, FLOAT32)
<<search/_found>>

// Returns the vector index's `p` and `score`, and then the best by words.
RETURN p, score
UNION ALL // if $words
CALL db.index.fulltext.queryNodes('words', $words, {limit: $by_words}) YIELD node AS p // if $words
RETURN p, null AS score // if $words

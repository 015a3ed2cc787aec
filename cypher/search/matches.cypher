// The size of some spaces, and how many passages each query matches, up to $most.
RETURN [
  <<search/_size>>,
  [query IN $queries | COUNT { CALL db.index.fulltext.queryNodes('words', query, {limit: $most}) YIELD node RETURN node }]
]

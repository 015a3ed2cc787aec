// The size of a space, and how many of its passages each query matches, up to $most.
RETURN [
  coalesce(COLLECT { MATCH (space:Space {id: $space, org: $org}) RETURN space.size }[0], 0),
  [query IN $queries | COUNT { CALL db.index.fulltext.queryNodes('words', query, {limit: $most}) YIELD node RETURN node }]
]

// How many passages have a filter's marks, up to $most.
RETURN COUNT { CALL db.index.fulltext.queryNodes('words', $marked, {limit: $most}) YIELD node RETURN node }

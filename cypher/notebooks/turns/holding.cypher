// For each query, the searchable turns with a passage that matches it.
UNWIND $queries AS query
RETURN COLLECT {
  CALL db.index.fulltext.queryNodes('words', query) YIELD node
  FILTER node.org = $org
  RETURN DISTINCT node.owner
}

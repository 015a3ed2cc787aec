// For each stretch of time in a space: whether the space exists, the passages that the index of words has there, and
// those that the vector index has, up to `$limit`. It compares them one by one, and so misses none, below that many.
UNWIND $stretches AS stretch
RETURN [
  EXISTS { (:Space {id: stretch.space, org: $org}) },
  COLLECT { CALL db.index.fulltext.queryNodes('words', stretch.words) YIELD node RETURN elementId(node) },
  COLLECT {
    MATCH (p:Passage)
    SEARCH p IN (
      VECTOR INDEX meaning FOR $vector
      WHERE p.space = stretch.space AND p.at >= stretch.first AND p.at <= stretch.last LIMIT $limit
    )
    RETURN elementId(p)
  }
]

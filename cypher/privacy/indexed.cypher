// The things whose texts, or whose parts' texts, answer one of these queries. Passages are asked too, with $words.
CALL () {
  UNWIND $queries AS query CALL db.index.fulltext.queryNodes('pii_terms', query) YIELD node RETURN node
  UNION UNWIND $words AS query CALL db.index.fulltext.queryNodes('words', query) YIELD node AS passage
    FILTER passage.org = $org MATCH (passage)-[:OF]->(node) RETURN node
}
FILTER node.org = $org
RETURN DISTINCT <<privacy/_owner of node>>
LIMIT $limit // if $limit

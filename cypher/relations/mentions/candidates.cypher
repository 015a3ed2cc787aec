// The memories that may mention an entity and are not linked to it, newest first.
CALL () {
  UNWIND $queries AS query CALL db.index.fulltext.queryNodes('words', query) YIELD node RETURN node AS p
  UNION ALL UNWIND $numbers AS query CALL db.index.fulltext.queryNodes('pii_terms', query) YIELD node
    MATCH (node:Memory)<-[:OF]-(p:Passage {ordinal: 0})
    FILTER p.space IN $spaces // if $spaces
    RETURN p
}
WITH p ORDER BY p.at DESC
MATCH (p)-[:OF]->(memory:!Page) WHERE memory.org = $org AND NOT $id IN p.entities
FILTER NOT <<entries/_personal of memory>> // if $nobodys
WITH DISTINCT memory LIMIT $limit
RETURN [memory.id, <<privacy/_owner of memory>>, <<relations/_words of memory>>]

// The memories that may mention an entity and are not linked to it: the best for the queries first, then the newest.
CALL () {
  UNWIND $queries AS query CALL db.index.fulltext.queryNodes('words', query, $options) YIELD node, score RETURN node AS p, score
  UNION ALL UNWIND $numbers AS query CALL db.index.fulltext.queryNodes('pii_terms', query) YIELD node
    MATCH (node:Memory)<-[:OF]-(p:Passage {ordinal: 0})
    FILTER p.space IN $spaces // if $spaces
    RETURN p, 0.0 AS score
}
WITH p ORDER BY score DESC, p.at DESC
MATCH (p)-[:OF]->(memory:!Page) WHERE memory.org = $org AND NOT $id IN p.entities
FILTER NOT EXISTS { MATCH (memory)-[:ABOUT]->(other) WHERE other.kind = 'person' } // if $nobodys
WITH DISTINCT memory SKIP $skip LIMIT $limit
RETURN [memory.id, <<privacy/_owner of memory>>, <<relations/_words of memory>>]

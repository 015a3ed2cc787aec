// The entities that answer each query by name, unless they are more than $most. Then each identifier's only holder.
RETURN [
  [held IN [query IN $queries | COLLECT {
    CALL db.index.fulltext.queryNodes('entity_terms', query, {limit: $most + 1}) YIELD node RETURN node
  }] | CASE WHEN size(held) <= $most THEN [it IN held WHERE it.org = $org AND it.profile IS NOT NULL | [it.id, it.profile]] END],
  [held IN [id IN $identifiers | COLLECT { MATCH (:Identifier {id: id})<-[:HAS]-(entity) RETURN entity LIMIT 2 }]
    | [it IN held WHERE size(held) = 1 AND it.org = $org AND it.profile IS NOT NULL | [it.id, it.profile]]]
]

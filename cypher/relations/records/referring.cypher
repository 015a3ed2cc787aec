// The entities whose records refer to a key that one of these queries names.
UNWIND $queries AS query
CALL db.index.fulltext.queryNodes('reference_terms', query) YIELD node AS entity
FILTER entity.org = $org
RETURN DISTINCT entity.id

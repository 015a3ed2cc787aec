// The things that are these users' own.
UNWIND $queries AS query
CALL db.index.fulltext.queryNodes('entity_terms', query) YIELD node AS entity
FILTER entity.org = $org AND entity.profile IS NOT NULL
RETURN entity.id

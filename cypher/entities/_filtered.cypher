// Binds `entity` to each entity that was not absorbed, and ends in an open WHERE.
CALL db.index.fulltext.queryNodes('entity_terms', $query) YIELD node AS entity // if $query
MATCH (entity:Entity) // unless $query
USING INDEX SEEK entity:Entity(org, kind, created_at, id) // if $by_kind
WHERE entity.org = $org AND entity.created_at IS NOT NULL AND entity.id IS NOT NULL AND entity.profile IS NOT NULL
AND entity.kind = $kind // if $kind
AND entity.type = $type // if $type

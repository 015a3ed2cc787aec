// Binds `it` to each of the organization's entities.
MATCH (it:Entity {org: $org}) USING INDEX SEEK it:Entity(org, created_at, id)
WHERE it.created_at IS NOT NULL AND it.id IS NOT NULL

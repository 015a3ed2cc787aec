// Binds `it` to each of the organization's notes.
MATCH (it:Note {org: $org}) USING INDEX SEEK it:Note(org, created_at, id)
WHERE it.created_at IS NOT NULL AND it.id IS NOT NULL

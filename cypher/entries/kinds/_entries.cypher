// Binds `it` to each of the organization's entries.
MATCH (it:Entry {org: $org}) USING INDEX SEEK it:Entry(org, occurred_at, id, status, type, author)
WHERE it.occurred_at IS NOT NULL AND it.id IS NOT NULL AND it.status IS NOT NULL AND it.type IS NOT NULL
  AND it.author IS NOT NULL

// Binds `it` to each of the organization's pages.
MATCH (it:Page {org: $org}) USING INDEX SEEK it:Page(org, folder, key)
WHERE it.folder IS NOT NULL AND it.key IS NOT NULL

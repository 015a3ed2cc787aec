// How many folders have a page.
MATCH (page:Page {org: $org})
WHERE page.folder IS NOT NULL AND page.key IS NOT NULL
RETURN count(DISTINCT page.folder)

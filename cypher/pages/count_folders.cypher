// How many folders have a page.
MATCH (page:Page {org: $org})
WHERE page.folder IS NOT NULL AND page.key IS NOT NULL
AND page.folder >= $least AND page.folder < $beyond // if $least
RETURN count(DISTINCT page.folder)

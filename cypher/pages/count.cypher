// How many pages a folder has.
MATCH (page:Page {org: $org, folder: $folder})
WHERE page.key IS NOT NULL
RETURN count(page)

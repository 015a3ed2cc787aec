// Binds `page` to the first $limit pages, in the index's own order: those of a folder whose keys follow $after, or else
// those of a range of folders.
MATCH (page:Page {org: $org})
USING INDEX SEEK page:Page(org, folder, key)
WHERE page.folder = $folder AND page.key > $after // if $folder
WHERE page.folder >= $least AND page.folder < $beyond AND page.key IS NOT NULL // unless $folder
WITH page ORDER BY page.org, page.folder, page.key LIMIT $limit

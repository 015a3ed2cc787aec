// Binds `page` to the first $limit pages of a folder whose keys follow $after, in the index's own order.
MATCH (page:Page {org: $org, folder: $folder})
USING INDEX page:Page(org, folder, key)
WHERE page.key > $after
WITH page ORDER BY page.org, page.folder, page.key LIMIT $limit

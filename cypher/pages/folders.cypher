// The folders whose names follow $after. A folder exists for as long as it has a page.
MATCH (page:Page {org: $org})
WHERE page.folder > $after AND page.key IS NOT NULL
AND page.folder >= $least AND page.folder < $beyond // if $least
WITH page.folder AS name, count(*) AS pages, sum(page.bytes) AS bytes
ORDER BY name LIMIT $limit
RETURN {name: name, page_count: pages, bytes: bytes}

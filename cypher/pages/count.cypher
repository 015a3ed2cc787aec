// How many pages a folder has, or a range of folders.
MATCH (page:Page {org: $org})
WHERE page.key IS NOT NULL
AND page.folder = $folder // if $folder
AND page.folder >= $least AND page.folder < $beyond // unless $folder
RETURN count(page)

// The pages under these keys.
UNWIND $keys AS key
MATCH (page:Page {org: $org, folder: $folder, key: key})
WITH <<pages/_shape>> AS row WHERE all(name IN keys(row) WHERE row[name] IS NOT NULL)
RETURN row

// The pages under these keys.
UNWIND $keys AS key
MATCH (page:Page {org: $org, folder: $folder, key: key})
RETURN <<pages/_shape>>

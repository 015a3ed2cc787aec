// Some of the changes from before a time, as the last commit among them for each organization.
MATCH (change:Change)
WHERE change.at < $before
WITH change ORDER BY change.at LIMIT $limit
WITH change.org AS org, max(change.seq) AS seq
WHERE org IS NOT NULL AND seq IS NOT NULL
RETURN [org, seq]

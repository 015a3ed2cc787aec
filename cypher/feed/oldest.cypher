// Some of the changes from before a time, as the last commit among them for each organization.
// One that is being imported has no lock yet, and could not note what was pruned.
MATCH (change:Change)
WHERE change.at < $before AND EXISTS { (:Sequence {org: change.org}) }
WITH change ORDER BY change.at LIMIT $limit
WITH change.org AS org, max(change.seq) AS seq
WHERE org IS NOT NULL AND seq IS NOT NULL
RETURN [org, seq]

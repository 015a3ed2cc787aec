// Deletes an organization's changes up to this commit.
MATCH (change:Change)
WHERE change.org = $org AND change.seq <= $seq
DELETE change

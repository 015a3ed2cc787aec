// The organization that the change feed last heard of.
MATCH (change:Change) WHERE change.at <= datetime()
WITH change ORDER BY change.at DESC LIMIT 1
MATCH (organization:Organization {id: change.org})
RETURN <<auth/organizations/_shape>>

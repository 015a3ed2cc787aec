// A page of the organizations, by name, or the one with an id or a name.
MATCH (organization:Organization)
WHERE organization.name > $after
AND organization.id = $id // if $id
AND organization.name = $name // if $name
ORDER BY organization.name
LIMIT $limit
RETURN <<auth/organizations/_shape>>

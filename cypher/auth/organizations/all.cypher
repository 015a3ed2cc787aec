// Every organization, by name, or just one.
MATCH (organization:Organization)
WHERE organization.name IS NOT NULL
AND organization.id = $org // if $org
ORDER BY organization.name
RETURN <<auth/organizations/_shape>>

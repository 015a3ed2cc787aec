// Every organization, by name.
MATCH (organization:Organization)
WHERE organization.name IS NOT NULL
ORDER BY organization.name
RETURN <<organizations/_shape>>

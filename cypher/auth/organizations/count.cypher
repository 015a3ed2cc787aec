// How many organizations there are.
MATCH (organization:Organization)
RETURN count(organization.name)

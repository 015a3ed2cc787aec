// The organizations that callers' tokens name.
UNWIND $names AS name
MATCH (organization:Organization {name: name})
RETURN <<auth/organizations/_shape>>

// Stores a new key.
MATCH (organization:Organization {id: $org})
CREATE (key:Key)-[:OPENS]->(organization)
SET key = $key, key.org = $org, key.digest = $digest

// The key that a caller presented, with its organization.
MATCH (key:Key {digest: $digest})-[:OPENS]->(organization:Organization)
RETURN {key: <<keys/_shape>>, organization: <<organizations/_shape>>}

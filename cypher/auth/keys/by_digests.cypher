// The keys that callers presented, each with its organization.
UNWIND $digests AS digest
MATCH (key:Key {digest: digest})-[:OPENS]->(organization:Organization)
RETURN {digest: digest, key: <<auth/keys/_shape>>, organization: <<auth/organizations/_shape>>}

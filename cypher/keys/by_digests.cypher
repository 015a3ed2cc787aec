// The keys that callers presented, each with its organization.
UNWIND $digests AS digest
MATCH (key:Key {digest: digest})-[:OPENS]->(organization:Organization)
RETURN {digest: digest, key: <<keys/_shape>>, organization: <<organizations/_shape>>}

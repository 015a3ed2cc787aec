// The organization's nodes of each kind, as branches of `db/graph/_of_organization`.
WHEN $kind = 'Line' THEN
  MATCH (agent:Agent {org: $org}) USING INDEX SEEK agent:Agent(org, name) WHERE agent.name IS NOT NULL
  MATCH (agent)-[:FOLLOWS]->(n) RETURN n
WHEN $kind = 'Contact' THEN
  MATCH (n:Contact {org: $org}) USING INDEX SEEK n:Contact(org, key) WHERE n.key IS NOT NULL RETURN n
WHEN $kind = 'Note' THEN <<notebooks/kinds/_notes of n>> RETURN n
WHEN $kind = 'Conversation' THEN <<notebooks/kinds/_conversations of n>> RETURN n
WHEN $kind = 'Turn' THEN <<notebooks/kinds/_conversations of conversation>> MATCH (conversation)<-[:SAID_IN]-(n) RETURN n
WHEN $kind = 'Sheet' THEN
  MATCH (n:Sheet {org: $org}) USING INDEX SEEK n:Sheet(org, agent, last_learned_at, space)
  WHERE n.agent IS NOT NULL AND n.last_learned_at IS NOT NULL AND n.space IS NOT NULL RETURN n
WHEN $kind = 'Session' THEN
  MATCH (n:Session {org: $org}) USING INDEX SEEK n:Session(org, at) WHERE n.at IS NOT NULL RETURN n

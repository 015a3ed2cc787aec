// How many entries there are. Neo4j keeps count of each agent's edges, so none is read.
MATCH (agent:Agent {org: $org})
WHERE agent.name IS NOT NULL
RETURN sum(COUNT { (agent)-[:WROTE]->() })

// Stores new entries with their authors and links. An agent comes into being here, at its first write.
CALL () { UNWIND $authors AS name MERGE (agent:Agent {org: $org, name: name}) ON CREATE SET agent.created_at = $now }
UNWIND $rows AS row
MATCH (agent:Agent {org: $org, name: row.entry.author})
CREATE (agent)-[:WROTE]->(entry:Memory:Entry)
SET entry = row.entry
WITH entry, row
UNWIND keys(row.links) AS entity_id
MATCH (entity:Entity {id: entity_id, org: $org})
CREATE (entry)-[:ABOUT {through: row.links[entity_id], since: $now}]->(entity)

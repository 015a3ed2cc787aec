// Stores new entries with their authors and links. An agent comes into being here, at its first write.
CALL () { UNWIND $authors AS name MERGE (agent:Agent {org: $org, name: name}) ON CREATE SET agent.created_at = datetime($now) }
UNWIND $entries AS row
LET given = row.entry
MATCH (agent:Agent {org: $org, name: given.author})
CREATE (agent)-[:WROTE]->(entry:Memory:Entry)
SET entry = given {
  .*, occurred_at: datetime(given.occurred_at), created_at: datetime(given.created_at),
  updated_at: datetime(given.updated_at), lapses_at: datetime(given.lapses_at)
}
WITH entry, row
UNWIND keys(row.links) AS entity_id
MATCH (entity:Entity {id: entity_id, org: $org})
CREATE (entry)-[:ABOUT {through: row.links[entity_id], since: entry.created_at}]->(entity)

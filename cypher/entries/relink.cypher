// Gives entries exactly these links. A dropped link becomes WAS_ABOUT, which only reading as of a past time follows.
UNWIND keys($links) AS id
MATCH (entry:Memory {id: id, org: $org})
CALL (entry, id) {
  MATCH (entry)-[link:ABOUT]->(entity:Entity)
  WHERE $links[id][entity.id] IS NULL
  CREATE (entry)-[:WAS_ABOUT {through: link.through, since: link.since, until: $now}]->(entity)
  DELETE link
}
UNWIND keys($links[id]) AS entity_id
MATCH (entity:Entity {id: entity_id, org: $org})
MERGE (entry)-[link:ABOUT]->(entity) ON CREATE SET link.since = $now
SET link.through = $links[id][entity_id]

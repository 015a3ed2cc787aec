// Gives entries exactly these links, in order. A dropped link becomes WAS_ABOUT, which says whose earlier wordings were.
UNWIND $rows AS row
CALL (row) {
  MATCH (entry:Memory {id: row.id, org: $org})
  CALL (entry, row) {
    MATCH (entry)-[link:ABOUT]->(entity:Entity)
    WHERE row.links[entity.id] IS NULL
    CREATE (entry)-[:WAS_ABOUT {through: link.through, since: link.since, until: row.at}]->(entity)
    DELETE link
  }
  UNWIND keys(row.links) AS entity_id
  MATCH (entity:Entity {id: entity_id, org: $org})
  MERGE (entry)-[link:ABOUT]->(entity) ON CREATE SET link.since = row.at
  SET link.through = row.links[entity_id]
}

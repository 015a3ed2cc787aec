// Deletes an entity and those that it absorbed, with their records, identifiers, merges and reviews.
MATCH (organization:Organization {id: $org})
SET organization.entities = organization.entities - 1
UNWIND $ids AS id
MATCH (entity:Entity {id: id, org: $org})
CALL (entity) {
  MATCH (entity)--(attached:Record|Merge|Review)
  WITH DISTINCT attached
  DETACH DELETE attached
}
CALL (entity) { MATCH (entity)-[held:HAS]->(identifier) <<entities/records/_release>> }
DETACH DELETE entity

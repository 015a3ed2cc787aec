// Deletes entities and those that they absorbed, with their records, identifiers, merges and reviews.
MATCH (organization:Organization {id: $org})
SET organization.entities = organization.entities - COUNT {
  UNWIND $ids AS id MATCH (kept:Entity {id: id}) WHERE kept.profile IS NOT NULL RETURN kept
}
UNWIND $ids AS id
MATCH (entity:Entity {id: id, org: $org})
CALL (entity) {
  MATCH (entity)--(attached:Record|Merge|Review)
  WITH DISTINCT attached
  DETACH DELETE attached
}
CALL (entity) { MATCH (entity)-[held:HAS]->(identifier) <<entities/records/_release>> }
DETACH DELETE entity

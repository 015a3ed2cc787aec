// Stores what each entity's records say together, and leaves it holding exactly these identifiers.
UNWIND $rows AS row
CALL (row) {
  MATCH (entity:Entity {id: row.id, org: $org})
  SET entity += row {.label, .kind, .type, .profile, .user_ids, .terms}
  LET already = [(entity)-[:HAS]->(identifier) | identifier.id]
  CALL (entity, row) {
    MATCH (entity)-[held:HAS]->(identifier) WHERE row.identifiers[identifier.id] IS NULL
    <<entities/records/_release>>
  }
  UNWIND [id IN keys(row.identifiers) WHERE NOT id IN already] AS id
  MERGE (identifier:Identifier {id: id}) ON CREATE SET identifier.org = $org, identifier.key = row.identifiers[id]
  CREATE (entity)-[:HAS]->(identifier)
}

// What resolving a batch needs: its records as they were, how common its values are, and the entities that share them.
// A value that many entities hold makes none a candidate, so the work does not grow with the number of records.
// No list is bound to a variable: Neo4j would count its size again for every later row, and run out of memory.
MATCH (organization:Organization {id: $org})
RETURN {
  population: organization.entities,
  typo_rate: {
    postal_matches: coalesce(organization.postal_matches, 0),
    mistyped_matches: coalesce(organization.mistyped_matches, 0),
    person_matches: coalesce(organization.person_matches, 0),
    mistyped_person_matches: coalesce(organization.mistyped_person_matches, 0)
  },
  samples: COLLECT {
    UNWIND $sampled AS name
    MATCH (source:Source {org: $org, name: name}) WHERE source.records IS NOT NULL
    RETURN [name, source {.records, .organizations}]
  },
  records: COLLECT {
    UNWIND $record_keys AS key
    MATCH (record:Record {key: key})-[:DESCRIBES]->(entity:Entity)
    RETURN record {
      .id, .key, .source_name, .external_id, .data, .profile, .confidence, .reasons, .tied_to, .writer, .retired,
      entity_id: entity.id
    }
  },
  holders: COLLECT {
    UNWIND $counted AS id
    MATCH (identifier:Identifier {id: id})
    RETURN [id, COUNT { (identifier)<-[:HAS]-() }]
  },
  holding: COLLECT {
    <<entities/records/_blocking>>
    RETURN [id, [(identifier)<-[:HAS]-(entity) | entity.id]]
  },
  entities: COLLECT {
    CALL () {
      UNWIND $record_keys AS key
      MATCH (:Record {key: key})-[:DESCRIBES]->(entity:Entity)
      RETURN entity
      UNION
      <<entities/records/_blocking>>
      CALL (identifier) { MATCH (identifier)<-[:HAS]-(entity) RETURN entity }
      RETURN entity
    }
    WITH entity, entity.id AS id, entity.profile AS profile, entity.user_ids AS user_ids
    WHERE profile IS NOT NULL
    RETURN [id, profile, user_ids, <<entities/merges/_apart>>]
  }
}

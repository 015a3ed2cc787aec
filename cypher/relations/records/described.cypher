// Each entity with its source records, newest first. Raw fields and user ids are left out.
UNWIND $ids AS id
MATCH (entity:Entity {id: id}) WHERE entity.org = $org
RETURN {id: id, terms: entity.reference_terms, records: COLLECT {
  MATCH (entity)<-[:DESCRIBES]-(record) WHERE NOT record.source_name STARTS WITH 'kith:'
  RETURN record {.id, .source_name, .profile, external_id: CASE WHEN record.former IS NULL THEN record.external_id END}
  ORDER BY record.id DESC
}}

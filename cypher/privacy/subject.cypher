// The ids that read as each entity, and its records.
UNWIND $ids AS id
MATCH (entity:Entity {id: id, org: $org})
RETURN [
  COLLECT { MATCH (entity)<-[:MERGED_INTO]-*(member:Entity) RETURN member.id },
  COLLECT {
    MATCH (entity)<-[:DESCRIBES]-(record:Record)
    RETURN record {
      .id, .key, .source_name, .external_id, .data, .profile, .retired, .former, updated_at: toString(record.updated_at)
    }
    ORDER BY record.id
  }
]

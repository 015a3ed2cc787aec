// What is held on an entity: the ids that read as it, its records, and the links of each entry that is or was about it.
MATCH (entity:Entity {id: $id, org: $org})
RETURN {
  ids: COLLECT { MATCH (entity)<-[:MERGED_INTO]-*(member:Entity) RETURN member.id },
  records: COLLECT {
    MATCH (entity)<-[:DESCRIBES]-(record:Record)
    RETURN record {.id, .key, .source_name, .external_id, .data, .profile, updated_at: toString(record.updated_at)}
    ORDER BY record.id
  },
  entries: COLLECT {
    FILTER $with_entries
    MATCH (entity)<-[:ABOUT|WAS_ABOUT]-(entry)
    WITH DISTINCT entry
    RETURN [entry.id, [
      (entry)-[link:ABOUT|WAS_ABOUT]->(other)
      | [other.id, other.kind, link.through, toString(link.since), toString(link.until)]
    ]] ORDER BY entry.id
  }
}

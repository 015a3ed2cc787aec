// What is held on an entity: the ids that read as it, its records, and its entries, with whether each is its alone.
MATCH (entity:Entity {id: $id, org: $org})
RETURN {
  ids: COLLECT { MATCH (entity)<-[:MERGED_INTO]-*(member:Entity) RETURN member.id },
  records: COLLECT {
    MATCH (entity)<-[:DESCRIBES]-(record:Record)
    RETURN record {.id, .source_name, .external_id, .data, .profile, updated_at: toString(record.updated_at)}
    ORDER BY record.id
  },
  entries: COLLECT {
    FILTER $with_entries
    MATCH (entity)<-[:ABOUT|WAS_ABOUT]-(entry)
    WITH DISTINCT entry
    RETURN [entry.id, NOT EXISTS { (entry)-[:ABOUT]->(other) WHERE other <> entity }] ORDER BY entry.id
  }
}

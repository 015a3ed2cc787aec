// For each entity and the words that named it: its id now, and the id that an undo should follow. After a merge that is
// the record which has most of those words.
UNWIND $rows AS row
RETURN COLLECT {
  MATCH (:Entity {id: row[0], org: $org})-[:MERGED_INTO]->*(entity:Entity) WHERE entity.profile IS NOT NULL
  RETURN [entity.id, coalesce(COLLECT {
    FILTER EXISTS { (entity)<-[:MERGED_INTO]-() }
    MATCH (entity)<-[:DESCRIBES]-(record)
    RETURN record.id
    ORDER BY size([word IN row[1] WHERE toLower(record.profile + record.external_id) CONTAINS word]) DESC, record.id LIMIT 1
  }[0], entity.id)]
}

// Merges entities, in order. Each record keeps its home, so it can be undone exactly.
UNWIND $merges AS row
CALL (row) {
  MATCH (organization:Organization {id: $org})
  MATCH (kept:Entity {id: row.kept_id, org: $org}), (absorbed:Entity {id: row.absorbed_id, org: $org})
  CREATE (absorbed)-[:MERGED_INTO]->(kept), (absorbed)<-[:ABSORBED]-(merge:Merge)-[:KEPT]->(kept)
  SET merge = row, merge.org = $org, organization.entities = organization.entities - 1
  SET absorbed.label = null, absorbed.profile = null, absorbed.terms = null, absorbed.user_ids = []
  CALL (kept, absorbed) {
    MATCH (absorbed)<-[old:DESCRIBES]-(record)
    CREATE (record)-[:DESCRIBES]->(kept)
    DELETE old
  }
  CALL (absorbed) { MATCH (absorbed)-[held:HAS]->(identifier) <<entities/records/_release>> }
}

// Merges entities, in order, and returns the ids of the entries that moved.
// Each record keeps its home, and each link keeps what it was made through, so it can be undone exactly.
UNWIND $merges AS row
CALL (row) {
  MATCH (organization:Organization {id: $org})
  MATCH (kept:Entity {id: row.kept_id, org: $org}), (absorbed:Entity {id: row.absorbed_id, org: $org})
  CREATE (absorbed)-[:MERGED_INTO]->(kept), (absorbed)<-[:ABSORBED]-(merge:Merge)-[:KEPT]->(kept)
  SET merge = row, merge.org = $org, organization.entities = organization.entities - 1
  SET absorbed.label = null, absorbed.profile = null, absorbed.terms = null, absorbed.user_ids = []
  CALL (kept, absorbed) {
    MATCH (absorbed)<-[old:DESCRIBES|WAS_ABOUT]-(other)
    CREATE (other)-[new:$(type(old))]->(kept)
    SET new = properties(old)
    DELETE old
  }
  CALL (absorbed) { MATCH (absorbed)-[held:HAS]->(identifier) <<records/_release>> }
  WITH kept, absorbed
  MATCH (absorbed)<-[old:ABOUT]-(entry)
  MERGE (entry)-[new:ABOUT]->(kept)
  SET new.through = coalesce(new.through, []) + old.through,
    new.since = CASE WHEN new.since < old.since THEN new.since ELSE old.since END
  DELETE old
  WITH entry
  CALL (entry) { <<passages/_relink>> }
  RETURN entry.id AS moved
}
RETURN moved

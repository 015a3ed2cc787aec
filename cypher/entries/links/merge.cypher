// Gives absorbed entities' links to the kept ones, in order, and returns the ids of the entries that moved.
// Each link keeps what it was made through, so it can be undone exactly.
UNWIND $merges AS row
CALL (row) {
  MATCH (kept:Entity {id: row.kept_id, org: $org}), (absorbed:Entity {id: row.absorbed_id, org: $org})
  CALL (kept, absorbed) {
    MATCH (absorbed)<-[old:WAS_ABOUT]-(entry)
    CREATE (entry)-[new:WAS_ABOUT]->(kept)
    SET new = properties(old)
    DELETE old
  }
  MATCH (absorbed)<-[old:ABOUT]-(entry)
  MERGE (entry)-[new:ABOUT]->(kept)
  SET new.through = coalesce(new.through, []) + old.through,
    new.since = CASE WHEN new.since < old.since THEN new.since ELSE old.since END
  DELETE old
  WITH entry
  CALL (entry) { <<search/passages/_relink>> }
  RETURN entry.id AS moved
}
RETURN moved

// Keeps what pages held, and returns the ids of the pages that lost their oldest revision to make room.
UNWIND $rows AS row
MATCH (page:Memory {id: row.id, org: $org})
CREATE (revision:PageRevision)-[:REVISION_OF]->(page)
SET revision = row, revision.org = $org
CALL (page) {
  MATCH (page)<-[:REVISION_OF]-(old)
  WITH old ORDER BY old.version DESC SKIP $most
  DETACH DELETE old
  RETURN count(*) AS dropped
}
FILTER dropped > 0
RETURN page.id

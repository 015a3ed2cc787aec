// The pages and the pages' revisions that are linked to one of these users or entities: the page's id, and the revision's.
CALL () {
  UNWIND $user_ids AS id MATCH (n:Page {org: $org, user_id: id}) USING INDEX SEEK n:Page(org, user_id) RETURN n
  UNION UNWIND $entity_ids AS id MATCH (n:Page {org: $org, entity_id: id}) USING INDEX SEEK n:Page(org, entity_id) RETURN n
  UNION UNWIND $user_ids AS id MATCH (n:PageRevision {org: $org, user_id: id}) RETURN n
  UNION UNWIND $entity_ids AS id MATCH (n:PageRevision {org: $org, entity_id: id}) RETURN n
}
RETURN [n.id, n.revision_id] ORDER BY n.id, n.revision_id

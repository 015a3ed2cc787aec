// The ids under which the pages of these users and entities are indexed.
CALL () {
  UNWIND $user_ids AS id
  FILTER EXISTS { MATCH (page:Page {org: $org, user_id: id}) USING INDEX SEEK page:Page(org, user_id) }
  RETURN id
  UNION UNWIND $entity_ids AS entity
  MATCH (page:Page {org: $org, entity_id: entity}) USING INDEX SEEK page:Page(org, entity_id)
  RETURN coalesce(page.user_id, entity) AS id
}
RETURN id

// Drops every link to an entity, and copies those that its entries have left to their passages. Returns their ids.
MATCH (entity:Entity {id: $id, org: $org})<-[link:ABOUT|WAS_ABOUT]-(entry)
CALL (entity, link, entry) {
  FILTER link:ABOUT AND (entity.kind = 'person' OR size(entity.user_ids) > 0) SET entry.about_erased = true
}
DELETE link
WITH DISTINCT entry
CALL (entry) { <<search/passages/_relink>> }
RETURN entry.id

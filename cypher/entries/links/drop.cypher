// Drops every link to an entity, and copies those that its entries have left to their passages. Returns their ids.
MATCH (:Entity {id: $id, org: $org})<-[link:ABOUT|WAS_ABOUT]-(entry)
DELETE link
WITH DISTINCT entry
CALL (entry) { <<search/passages/_relink>> }
RETURN entry.id

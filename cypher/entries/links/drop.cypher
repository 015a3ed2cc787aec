// Drops every link to an entity, and copies those that its entries have left to their passages.
MATCH (:Entity {id: $id, org: $org})<-[link:ABOUT|WAS_ABOUT]-(entry)
DELETE link
WITH DISTINCT entry
<<search/passages/_relink>>

// Each entry that is or was about an entity, with all the links that it has or had.
MATCH (:Entity {id: $id, org: $org})<-[:ABOUT|WAS_ABOUT]-(entry)
WITH DISTINCT entry
RETURN [entry.id, [
  (entry)-[link:ABOUT|WAS_ABOUT]->(other) | [other.id, other.kind, link.through, toString(link.since), toString(link.until)]
]] ORDER BY entry.id

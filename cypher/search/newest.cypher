// The newest entries in a scope, each with the names of its entities.
CALL () {
  UNWIND $entities AS id MATCH (:Entity {id: id})<-[:ABOUT]-(entry) // if $entities
  CALL db.index.fulltext.queryNodes('words', $words, {limit: $read}) YIELD node MATCH (node)-[:OF]->(entry) // if $words
  MATCH (entry:Entry {org: $org}) USING INDEX SEEK entry:Entry(org, occurred_at, id, status, type, author) // unless $entities // unless $words
  WHERE entry.occurred_at <= datetime('9999-12-31') AND entry.id IS NOT NULL AND entry.status IS NOT NULL // unless $entities // unless $words
    AND entry.type IS NOT NULL AND entry.author IS NOT NULL // unless $entities // unless $words
  WITH entry ORDER BY entry.occurred_at DESC LIMIT $read // unless $entities // unless $words
  WITH DISTINCT entry ORDER BY entry.occurred_at DESC // unless $employer
  RETURN entry
}
FILTER EXISTS { MATCH (entry)<-[:OF]-(p:Passage {ordinal: 0}) WHERE <<search/_in_scope>> }
RETURN [entry.id, [(entry)-[:ABOUT]->(entity) | [entity.id, coalesce(entity.label, entity.user_ids[0], '')]]] LIMIT $most

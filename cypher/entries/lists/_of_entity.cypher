// Binds `entry` to each entry about the entity `id` that passes an EntryFilter: as it is, or as it stood at $as_of.
// $also are more ids that count as its own. Sorting first reads one property of each, and the rest only until a page is full.
MATCH (:Entity {id: id, org: $org})-[:MERGED_INTO]->*(entity:Entity)
MATCH (entity)<-[:ABOUT]-(current) // unless $as_of // unless $also
CALL (entity) { // if $also
  FILTER entity.profile IS NOT NULL MATCH (entity)<-[:ABOUT]-(current) RETURN current // if $also
  UNION FILTER entity.profile IS NOT NULL UNWIND $also AS other MATCH (current:Memory {id: other}) RETURN current // if $also
} // if $also
MATCH (entity)<-[link:ABOUT|WAS_ABOUT]-(current) // if $as_of
WHERE link.since <= $as_of AND coalesce(link.until > $as_of, true) // if $as_of
WITH DISTINCT entity, current // if $as_of
FILTER EXISTS { (:Entity {id: $entity_id, org: $org})-[:MERGED_INTO]->*(:Entity)<-[:ABOUT]-(current) } // if $entity_id
  OR current.id IN $also AND EXISTS { (:Entity {id: $entity_id})-[:MERGED_INTO]->*(entity) } // if $entity_id // if $also
FILTER EXISTS { (:Record {key: $user_key})-[:DESCRIBES]->(:Entity)<-[:ABOUT]-(current) } // if $user_key
  OR current.id IN $also AND EXISTS { (:Record {key: $user_key})-[:DESCRIBES]->(entity) } // if $user_key // if $also
WITH current AS entry // unless $as_of
WITH coalesce(COLLECT { // if $as_of
  MATCH (current)<-[:REVISION_OF]-(revision:Revision) WHERE revision.until > $as_of // if $as_of
  RETURN revision ORDER BY revision.until, revision.revision_id LIMIT 1 // if $as_of
}[0], current) AS entry // if $as_of
ORDER BY entry.occurred_at DESC WITH entry // if $presorted
WHERE <<entries/lists/_matches>>

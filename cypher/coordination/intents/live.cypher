// The live intents on any of these entities: the exclusive ones first, then the oldest.
UNWIND $entity_ids AS id
MATCH (:Entity {id: id, org: $org})-[:MERGED_INTO]->*(entity:Entity)
<<coordination/intents/_on>>
AND entry.author <> $apart_from // if $apart_from
WITH DISTINCT entry
WITH entry, entry:Exclusive AS exclusive ORDER BY exclusive DESC, entry.created_at, entry.id LIMIT $limit
RETURN {entry: <<entries/_shape>>, exclusive: exclusive}

// The entity that each id reads as.
UNWIND $ids AS id
MATCH (:Entity {id: id, org: $org})-[:MERGED_INTO]->*(entity:Entity)
WHERE NOT (entity)-[:MERGED_INTO]->()
RETURN [id, <<entities/_shape>>]

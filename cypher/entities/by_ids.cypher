// The entity that each id reads as. The driver reads one long row much faster than a batch of short ones.
UNWIND $ids AS id
MATCH (:Entity {id: id, org: $org})-[:MERGED_INTO]->*(entity:Entity)
WHERE NOT (entity)-[:MERGED_INTO]->()
RETURN collect([id, <<entities/_shape>>])

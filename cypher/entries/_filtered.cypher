// Binds `entry` to each entry that passes an EntryFilter.
MATCH (:Entity {id: $entity_id, org: $org})-[:MERGED_INTO]->*(:Entity)<-[:ABOUT]-(entry:Entry) // if $entity_id
MATCH (:Record {key: $user_key})-[:DESCRIBES]->(:Entity)<-[:ABOUT]-(entry:Entry) // if $user_key
MATCH (entry:Entry)
WHERE entry.occurred_at IS NOT NULL AND entry.id IS NOT NULL
AND entry.status IS NOT NULL AND entry.type IS NOT NULL AND entry.author IS NOT NULL AND <<entries/_matches>>

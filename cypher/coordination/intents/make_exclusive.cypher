// Makes an intent exclusive. The mark is a label, since updating an entry rewrites its properties.
// Earlier holders of its entities lose theirs, so that one which is made active again does not hold them too.
MATCH (own:Memory {id: $id, org: $org})
SET own:Exclusive
WITH own
MATCH (own)-[:ABOUT]->(:Entity)<-[:ABOUT]-(entry:Exclusive)
WITH DISTINCT entry
WHERE NOT coalesce(<<coordination/intents/_live>>, false)
REMOVE entry:Exclusive

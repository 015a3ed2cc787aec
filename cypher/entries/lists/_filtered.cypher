// Binds `entry` to each entry that passes an EntryFilter, and ends in an open WHERE. `entries/repository/lists.py` chooses
// where to start: an entity, the passages that have the filter's marks, or an index. With $by_kind, `kind` is bound.
MATCH (:Entity {id: $entity_id, org: $org})-[:MERGED_INTO]->*(:Entity)<-[:ABOUT]-(entry) // if $entity_id
MATCH (:Record {key: $user_key})-[:DESCRIBES]->(:Entity)<-[:ABOUT]-(entry) // if $user_key
CALL db.index.fulltext.queryNodes('words', $marked) YIELD node MATCH (node {ordinal: 0})-[:OF]->(entry) // if $marked
MATCH (entry:Entry) // unless $bound
USING INDEX SEEK entry:Entry(org, occurred_at, id, status, type, author) // if $by_time
USING INDEX SEEK entry:Entry(org, status, type, occurred_at, id, author) // if $by_kind
USING INDEX SEEK entry:Entry(org, author, occurred_at, id, status, type) // if $by_author
USING INDEX SEEK entry:Entry(org, project, occurred_at, id, status, type, author) // if $by_project
USING INDEX SEEK entry:Entry(org, task_id, occurred_at, id) // if $by_task_id
USING INDEX SEEK entry:Entry(org, source_id, occurred_at, id) // if $by_source_id
USING INDEX SEEK entry:Entry(org, source_type, occurred_at, id) // if $by_source_type
USING INDEX SEEK entry:Entry(org, session_id, position) // if $by_session_id
WITH entry // if $bound
ORDER BY entry.occurred_at DESC WITH entry // if $presorted
WHERE <<entries/lists/_matches>>
AND entry.occurred_at IS NOT NULL AND entry.id IS NOT NULL AND entry.author IS NOT NULL // unless $bound
AND entry.status IS NOT NULL AND entry.type IS NOT NULL // unless $bound
AND entry.status = kind[0] AND entry.type = kind[1] // if $by_kind

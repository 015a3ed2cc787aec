// The status that `entry` reads as at $now. Only an intent's `lapses_at` is read, since no list's index holds it.
// Neo4j would read a property that is the result of a CASE from the node, even when an index has supplied it.
coalesce(CASE WHEN entry.type <> 'intent' OR entry.status <> 'active' THEN null WHEN entry.lapses_at <= datetime($now) THEN 'lapsed' END, entry.status)

// When the entry occurred that is $skip places down from the newest before a time, if there are as many.
MATCH (entry:Entry {org: $org})
USING INDEX SEEK entry:Entry(org, occurred_at, id, status, type, author)
WHERE entry.occurred_at IS NOT NULL AND entry.id IS NOT NULL
AND entry.status IS NOT NULL AND entry.type IS NOT NULL AND entry.author IS NOT NULL
AND entry.occurred_at <= $before // if $before
WITH entry.occurred_at AS at ORDER BY entry.org DESC, entry.occurred_at DESC SKIP $skip LIMIT 1
RETURN toString(at)

// The rule on who may read a note, a sheet or a conversation. Every statement that reads one includes it.
// Each test is positive, so a node that is being deleted, whose properties read as null, passes none.
it.org = $org AND it.audience IS NOT NULL
AND it.audience IN $audiences // if $audiences
AND it.agent = $reach // if $reach
AND coalesce(it.expires_at > $alive_at, true) // if $alive_at

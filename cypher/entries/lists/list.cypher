// One page of the entries that pass a filter.
UNWIND $by_kind AS kind CALL (kind) { // if $by_kind
<<entries/lists/_filtered>>
<<entries/lists/_page>>
RETURN entry } WITH entry ORDER BY entry.occurred_at DESC, entry.id DESC LIMIT $limit // if $by_kind
RETURN <<entries/_shape>>

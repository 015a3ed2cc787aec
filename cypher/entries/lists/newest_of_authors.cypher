// The newest entries of each of these authors that pass a filter.
UNWIND $by_kind AS kind // if $by_kind
<<entries/lists/_filtered>>
AND entry.author IN $authors
WITH entry ORDER BY entry.occurred_at DESC, entry.id DESC
WITH entry.author AS author, collect(entry)[..$limit] AS newest
RETURN [author, [entry IN newest | <<entries/_shape>>]]

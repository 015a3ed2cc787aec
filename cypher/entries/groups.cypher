// The entries that pass a filter, counted by day, author, type and status.
<<entries/_filtered>>
WITH date(entry.occurred_at) AS day, entry.author AS author, entry.type AS type, <<entries/_status>> AS status,
  count(*) AS count
RETURN {day: toString(day), author: author, type: type, status: status, count: count}

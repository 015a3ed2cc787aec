// The entries that pass a filter, by author, type and status. Each is given as its day's ordinal, from 1 January of year 1.
UNWIND $by_kind AS kind // if $by_kind
<<entries/lists/_filtered>>
WITH entry.author AS author, entry.type AS type, <<entries/_status>> AS status,
  collect((entry.occurred_at.epochSeconds + 62135683200) / 86400) AS days
RETURN {author: author, type: type, status: status, days: days}

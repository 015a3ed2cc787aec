// How many entries pass a filter.
UNWIND $by_kind AS kind // if $by_kind
<<entries/lists/_filtered>>
RETURN count(entry)

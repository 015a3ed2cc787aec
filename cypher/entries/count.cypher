// How many entries pass a filter.
UNWIND $by_kind AS kind // if $by_kind
<<entries/_filtered>>
RETURN count(entry)

// How many entries pass a filter.
<<entries/_filtered>>
RETURN count(entry)

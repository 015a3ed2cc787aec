// One page of the entries that pass a filter.
<<entries/_filtered>>
<<entries/_page>>
RETURN <<entries/_shape>>

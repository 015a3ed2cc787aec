// How many entities pass a filter.
<<entities/_filtered>>
RETURN count(entity)

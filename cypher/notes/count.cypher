// How many readable notes pass a filter.
<<notes/_filtered>>
RETURN count(note)

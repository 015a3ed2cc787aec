// How many readable notes pass a filter.
<<notebooks/notes/_filtered>>
RETURN count(note)

// How many readable notes pass a filter.
<<notebooks/notes/lists/_filtered>>
RETURN count(note)

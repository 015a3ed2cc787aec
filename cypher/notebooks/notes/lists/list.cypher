// One page of the readable notes that pass a filter.
<<notebooks/notes/lists/_filtered>>
<<notebooks/notes/lists/_page>>

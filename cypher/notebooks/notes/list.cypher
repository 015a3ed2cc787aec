// One page of the readable notes that pass a filter.
<<notebooks/notes/_filtered>>
<<notebooks/notes/_page>>

// One page of the readable notes that pass a filter.
<<notes/_filtered>>
<<notes/_page>>

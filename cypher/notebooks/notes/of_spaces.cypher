// One page of each space's readable notes.
UNWIND $spaces AS space
RETURN [space, COLLECT {
  <<notebooks/notes/_in_space of space>>
  <<notebooks/notes/lists/_page>>
}]

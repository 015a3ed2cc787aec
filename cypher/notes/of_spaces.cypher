// One page of each space's readable notes.
UNWIND $spaces AS space
RETURN [space, COLLECT {
  <<notes/_in_space of space>>
  <<notes/_page>>
}]

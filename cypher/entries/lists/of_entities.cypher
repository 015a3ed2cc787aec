// One page of each entity's entries.
UNWIND $ids AS id
RETURN [id, COLLECT {
  <<entries/lists/_of_entity>>
  <<entries/lists/_page>>
  RETURN <<entries/_shape>>
}]

// One page of each entity's entries.
UNWIND $ids AS id
RETURN [id, COLLECT {
  <<entries/_of_entity>>
  <<entries/_page>>
  RETURN <<entries/_shape>>
}]

// How many entries each entity has.
UNWIND $ids AS id
RETURN [id, COUNT {
  <<entries/_of_entity>>
  RETURN entry
}]

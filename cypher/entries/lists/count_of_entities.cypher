// How many entries each entity has.
UNWIND $ids AS id
RETURN [id, COUNT {
  <<entries/lists/_of_entity>>
  RETURN entry
}]

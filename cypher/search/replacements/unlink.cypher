// Removes these memories' links that are no longer allowed or, with `$all`, every one. The statements that lose their
// successor are queued again, as are these. Returns the ids of the first.
LET changed = COLLECT { UNWIND $ids AS id MATCH (memory:Memory {id: id, org: $org}) RETURN memory }
CALL (changed) {
  UNWIND changed AS memory
  MATCH (memory)-[link:REPLACES]-()
  WITH DISTINCT link, startNode(link) AS new, endNode(link) AS old
  FILTER $all OR NOT <<search/replacements/_allowed>>
  DELETE link
  WITH old
  MATCH (old)<-[:OF]-(p)
  SET p.replaced_by = old.replaced_by
  RETURN collect(DISTINCT old) AS freed
}
CALL (changed, freed) {
  UNWIND changed + freed AS memory
  MATCH (memory)<-[:OF]-(p:Passage {ordinal: 0})
  SET p.queued = <<search/replacements/_queued of memory>>
}
RETURN [old IN freed | old.id]

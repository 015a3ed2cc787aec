// Moves records to another entity, with the links made through them or through the ids in $leaving.
// Returns the ids of the entries that moved.
MATCH (source:Entity {id: $source_id, org: $org}), (target:Entity {id: $target_id, org: $org})
CALL (source, target) {
  UNWIND $record_ids AS id
  MATCH (record:Record {id: id})
  CALL (record) { MATCH (record)-[old:DESCRIBES]->() DELETE old }
  CREATE (record)-[:DESCRIBES]->(target)
  SET record.home_id = CASE WHEN $leaving[record.home_id] THEN record.home_id ELSE target.id END
  FILTER id = $moved_id
  SET record.moved = true, record.confidence = 1.0, record.reasons = []
}
MATCH (source)<-[old:ABOUT|WAS_ABOUT]-(entry)
LET going = [handle IN old.through WHERE $leaving[split(handle, ':')[1]]]
FILTER size(going) > 0
WITH target, entry, collect({
  old: old, type: type(old), since: old.since, until: old.until, going: going,
  staying: [handle IN old.through WHERE NOT handle IN going]
}) AS links
CALL (target, entry, links) {
  UNWIND [link IN links WHERE link.type = 'WAS_ABOUT'] AS link
  CREATE (entry)-[:WAS_ABOUT {through: link.going, since: link.since, until: link.until}]->(target)
}
CALL (target, entry, links) {
  UNWIND [link IN links WHERE link.type = 'ABOUT'] AS link
  MERGE (entry)-[new:ABOUT]->(target)
  SET new.through = coalesce(new.through, []) + link.going,
    new.since = CASE WHEN new.since < link.since THEN new.since ELSE link.since END
}
CALL (links) {
  UNWIND links AS link
  LET old = link.old
  SET old.through = link.staying
  FILTER size(link.staying) = 0
  DELETE old
}
CALL (entry) { <<passages/_relink>> }
RETURN entry.id

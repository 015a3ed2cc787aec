// Moves the links that were made through the records or ids in $leaving, and returns the ids of their entries.
// Those that the entries in $chosen have through an id move too, as if made through the target's.
MATCH (source:Entity {id: $source_id, org: $org}), (target:Entity {id: $target_id, org: $org})
MATCH (source)<-[old:ABOUT|WAS_ABOUT]-(entry)
LET chosen = [handle IN old.through WHERE entry.id IN $chosen AND handle STARTS WITH 'id:']
LET going = [handle IN old.through WHERE $leaving[split(handle, ':')[1]] AND NOT handle IN chosen]
  + [handle IN chosen[..1] | 'id:' + target.id]
FILTER size(going) > 0
WITH target, entry, collect({
  old: old, type: type(old), since: old.since, until: old.until, going: going,
  staying: [handle IN old.through WHERE NOT handle IN going + chosen]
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
CALL (entry) { <<search/passages/_relink>> }
RETURN entry.id

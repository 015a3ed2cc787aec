// Whether an intent is exclusive, and whether another agent's exclusive one goes before it on any of its entities.
// Two exclusive ones only meet through a merge or an edit, and then the one that was linked first holds the entity.
MATCH (own:Memory {id: $id, org: $org})
RETURN [own:Exclusive, EXISTS {
  MATCH (own)-[mine:ABOUT]->(entity:Entity)
  <<coordination/intents/_on>> AND entry:Exclusive AND entry.author <> own.author
  MATCH (entry)-[theirs:ABOUT]->(entity)
  WHERE NOT own:Exclusive OR theirs.since < mine.since OR (theirs.since = mine.since AND entry.id < own.id)
}]

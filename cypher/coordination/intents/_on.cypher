// Binds `entry` to each live intent on `entity`. For one with many entries, those of the organization are fewer to try.
CALL (entity) {
  WHEN COUNT { (entity)<-[:ABOUT]-() } <= 150 THEN MATCH (entity)<-[:ABOUT]-(entry) RETURN entry
  ELSE
    MATCH (entry:Entry {org: $org}) USING INDEX SEEK entry:Entry(org, lapses_at) WHERE entry.lapses_at > $now
    FILTER entity IN COLLECT { MATCH (entry)-[:ABOUT]->(about) RETURN about }
    RETURN entry
}
FILTER <<coordination/intents/_live>>

// One page of an entity's facts, newest first. Each row has the id of one, and of those that it replaced.
<<memory/facts/_standing>>
LET at = <<search/replacements/_made of fact>>
FILTER at < $after_at OR (at = $after_at AND fact.id < $after_id) // if $after_at
WITH fact, at ORDER BY at DESC, fact.id DESC LIMIT $limit
RETURN [fact.id, COLLECT {
  MATCH (fact)-[:REPLACES|SUPERSEDES]->+(old)
  WITH DISTINCT old
  RETURN old.id ORDER BY <<search/replacements/_made of old>> DESC, old.id DESC LIMIT $earlier
}]

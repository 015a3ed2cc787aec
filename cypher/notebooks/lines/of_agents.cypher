// Each agent's lines, oldest first.
UNWIND $names AS name
RETURN [name, COLLECT {
  MATCH (:Agent {org: $org, name: name})-[:FOLLOWS]->(line:Line)
  WHERE line.org = $org
  RETURN <<notebooks/lines/_shape>> ORDER BY line.created_at, line.id
}]

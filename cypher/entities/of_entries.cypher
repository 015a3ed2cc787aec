// The entities that each entry is about, oldest first.
UNWIND $ids AS id
RETURN [id, COLLECT {
  MATCH (:Memory {id: id, org: $org})-[:ABOUT]->(entity:Entity)
  WHERE entity.org = $org
  RETURN <<entities/_shape>> ORDER BY entity.id
}]

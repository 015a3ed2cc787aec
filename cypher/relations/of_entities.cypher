// A page of each entity's relations, newest first.
UNWIND $ids AS id
MATCH (entity:Entity {id: id, org: $org})
RETURN [id, COLLECT {
  <<relations/_of_entity>>
  FILTER relation.created_at < $after_at OR relation.created_at = $after_at AND relation.id < $after_id // if $after_id
  WITH relation ORDER BY relation.created_at DESC, relation.id DESC LIMIT $limit
  RETURN <<relations/_shape of relation>>
}]

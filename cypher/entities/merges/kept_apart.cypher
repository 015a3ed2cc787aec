// The entities that each one is kept apart from, newest first.
UNWIND $ids AS id
MATCH (entity:Entity {id: id, org: $org})
WITH id, <<entities/merges/_apart>> AS apart
RETURN [id, COLLECT {
  UNWIND [other_id IN apart WHERE other_id <> id] AS other_id
  MATCH (entity:Entity {id: other_id})
  RETURN <<entities/_shape>> ORDER BY entity.id DESC LIMIT 100
}]

// One page of each entity's merges, newest first.
UNWIND $ids AS id
RETURN [id, COLLECT {
  <<entities/merges/_of_entity>>
  FILTER merge.created_at < $after_at OR (merge.created_at = $after_at AND merge.id < $after_id) // if $after_at
  WITH merge ORDER BY merge.created_at DESC, merge.id DESC LIMIT $limit
  RETURN <<entities/merges/_shape>>
}]

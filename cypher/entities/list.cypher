// One page of entities, newest first.
<<entities/_filtered>>
AND entity.created_at <= $after_at AND (entity.created_at < $after_at OR entity.id < $after_id) // if $after_at
WITH entity ORDER BY entity.org DESC,
entity.kind DESC, // if $by_kind
entity.created_at DESC, entity.id DESC LIMIT $limit
RETURN <<entities/_shape>>

// When the statement `it` was made.
coalesce(it.learned_at, it.occurred_at, it.at)

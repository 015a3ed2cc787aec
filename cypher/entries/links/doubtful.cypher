// One page of the entries that an undo or a move cannot place, newest first.
<<entries/links/_doubtful>>
AND (entry.occurred_at < $after_at OR (entry.occurred_at = $after_at AND entry.id < $after_id)) // if $after_at
WITH entry ORDER BY entry.occurred_at DESC, entry.id DESC LIMIT $limit
RETURN <<entries/_shape>>

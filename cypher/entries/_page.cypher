// Continues a WHERE on `entry`, and keeps one page, newest first.
AND entry.occurred_at <= $after_at AND (entry.occurred_at < $after_at OR entry.id < $after_id) // if $after_at
WITH entry ORDER BY entry.org DESC, entry.occurred_at DESC, entry.id DESC LIMIT $limit

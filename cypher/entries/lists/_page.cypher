// Continues a WHERE on `entry`, and keeps one page, newest first. An index gives its order only if all of it is asked for.
AND entry.occurred_at <= $after_at AND (entry.occurred_at < $after_at OR entry.id < $after_id) // if $after_at
WITH entry ORDER BY
entry.org DESC, // unless $presorted
entry.status DESC, entry.type DESC, // if $by_kind
entry.author DESC, // if $by_author
entry.project DESC, // if $by_project
entry.task_id DESC, // if $by_task_id
entry.source_id DESC, // if $by_source_id
entry.source_type DESC, // if $by_source_type
entry.occurred_at DESC, entry.id DESC LIMIT $limit

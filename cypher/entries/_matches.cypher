// Whether `entry` (or a revision) passes an EntryFilter, apart from its links.
entry.org = $org AND <<entries/_status>> IN $statuses
AND entry.type IN $types // if $types
AND all(tag IN $tags WHERE tag IN entry.tags) // if $tags
AND entry.author = $author // if $author
AND entry.project = $project // if $project
AND entry.session_id = $session_id AND entry.position >= 0 // if $session_id
AND entry.task_id = $task_id // if $task_id
AND entry.source_id = $source_id // if $source_id
AND entry.source_type = $source_type // if $source_type
AND $source_name IN entry.source_names // if $source_name
AND entry.occurred_at >= $since // if $since
AND entry.occurred_at < $until // if $until

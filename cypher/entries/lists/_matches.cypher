// Whether `entry` (or a revision) passes an EntryFilter, apart from its links.
entry.org = $org AND <<entries/_status>> IN $statuses
AND entry.type IN $types // if $types
AND all(pair IN $values WHERE pair[1] IN [] + entry[pair[0]]) // if $values
AND entry.author = $author // if $author
AND entry.project = $project // if $project
AND entry.session_id = $session_id AND entry.position >= 0 // if $session_id
AND entry.task_id = $task_id // if $task_id
AND entry.source_id = $source_id // if $source_id
AND entry.source_type = $source_type // if $source_type
AND entry.occurred_at >= $since // if $since
AND entry.occurred_at < $until // if $until

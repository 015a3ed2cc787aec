// The conditions of a scope on `p` that the vector index can apply before it chooses the nearest.
<<search/_in_spaces>>
AND p.status IN $status // if $status
AND p.type IN $type // if $type
AND p.author IN $author // if $author
AND p.project IN $project // if $project
AND p.session IN $session // if $session
AND p.task IN $task // if $task
AND p.source IN $source // if $source
AND p.source_type IN $source_type // if $source_type // unless $collected
AND p.audience IN $audience // if $audience
AND p.at >= $since // if $since
AND p.at < $until // if $until
AND p.ends > $alive_at // if $alive_at
AND p.ends <= $ended_by // if $ended_by

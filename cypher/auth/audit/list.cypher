// One page of the audit log, newest first.
<<auth/audit/_filtered>>
AND event.at <= $after_at AND (event.at < $after_at OR event.id < $after_id) // if $after_at
WITH event ORDER BY event.org DESC,
event.action DESC, // if $action
event.at DESC, event.id DESC LIMIT $limit
RETURN event {.*, at: toString(event.at)}

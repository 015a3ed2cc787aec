// Binds `event` to each audit event that passes a filter.
MATCH (event:AuditEvent {org: $org})
USING INDEX SEEK event:AuditEvent(org, action, at, id) // if $action
WHERE event.at IS NOT NULL AND event.id IS NOT NULL
AND event.action = $action // if $action
AND event.by = $by // if $by
AND event.claimed_agent = $claimed_agent // if $claimed_agent
AND event.subject_id = $subject_id // if $subject_id
AND event.at >= $since // if $since
AND event.at < $until // if $until

// The actions that the audit log holds, in alphabetical order.
MATCH (event:AuditEvent {org: $org})
USING INDEX SEEK event:AuditEvent(org, action, at, id)
WHERE event.action IS NOT NULL AND event.at IS NOT NULL AND event.id IS NOT NULL
RETURN DISTINCT event.action AS action ORDER BY action

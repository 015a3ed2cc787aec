// Adds an event to the audit log.
CREATE (event:AuditEvent)
SET event = $event, event.org = $org

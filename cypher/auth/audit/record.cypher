// Adds events to the audit log.
UNWIND $events AS row
CREATE (event:AuditEvent)
SET event = row, event.org = $org

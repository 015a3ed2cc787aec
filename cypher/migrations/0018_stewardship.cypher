// Records by their sources' ids, and the audit log by action.
CREATE INDEX record_external_id IF NOT EXISTS FOR (n:Record) ON (n.org, n.external_id);
CREATE INDEX audit_action IF NOT EXISTS FOR (n:AuditEvent) ON (n.org, n.action, n.at, n.id);

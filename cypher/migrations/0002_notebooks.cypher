// Lines, conversations, notes and sheets, the audit log, and receipts for retried writes.
CREATE CONSTRAINT line_id IF NOT EXISTS FOR (n:Line) REQUIRE n.id IS UNIQUE;
CREATE CONSTRAINT contact_id IF NOT EXISTS FOR (n:Contact) REQUIRE n.id IS UNIQUE;

CREATE CONSTRAINT conversation_id IF NOT EXISTS FOR (n:Conversation) REQUIRE n.id IS UNIQUE;
CREATE INDEX conversation_time IF NOT EXISTS FOR (n:Conversation) ON (n.org, n.started_at, n.id);
CREATE INDEX conversation_session IF NOT EXISTS FOR (n:Conversation) ON (n.org, n.session_key);
CREATE INDEX conversation_due IF NOT EXISTS FOR (n:Conversation) ON (n.due_at);
CREATE INDEX conversation_waiting IF NOT EXISTS FOR (n:Conversation) ON (n.org, n.agent, n.waiting);
CREATE INDEX conversation_transcript IF NOT EXISTS FOR (n:Conversation) ON (n.org, n.transcript_since);
CREATE CONSTRAINT turn_position IF NOT EXISTS FOR (n:Turn) REQUIRE (n.conversation_id, n.position) IS UNIQUE;

CREATE INDEX note_time IF NOT EXISTS FOR (n:Note) ON (n.org, n.created_at, n.id);
CREATE INDEX note_space IF NOT EXISTS FOR (n:Note) ON (n.space, n.learned_at, n.id);
CREATE INDEX note_gist IF NOT EXISTS FOR (n:Note) ON (n.space, n.gist);
CREATE INDEX note_always IF NOT EXISTS FOR (n:Note) ON (n.space, n.remember_always);
CREATE INDEX note_age IF NOT EXISTS FOR (n:Note) ON (n.org, n.scope, n.learned_at);
CREATE INDEX note_expiry IF NOT EXISTS FOR (n:Note) ON (n.expires_at);

CREATE CONSTRAINT sheet_audience IF NOT EXISTS FOR (n:Sheet) REQUIRE (n.space, n.audience) IS UNIQUE;
CREATE INDEX sheet_time IF NOT EXISTS FOR (n:Sheet) ON (n.org, n.agent, n.last_learned_at, n.space);

CREATE INDEX audit_time IF NOT EXISTS FOR (n:AuditEvent) ON (n.org, n.at, n.id);
CREATE CONSTRAINT receipt_id IF NOT EXISTS FOR (n:Receipt) REQUIRE n.id IS UNIQUE;
CREATE INDEX receipt_time IF NOT EXISTS FOR (n:Receipt) ON (n.at);

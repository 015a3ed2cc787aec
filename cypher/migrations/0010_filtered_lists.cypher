// Lists that are filtered on one value read only what has it, in order. A node without the value is in no such index.
CREATE INDEX entry_kind IF NOT EXISTS FOR (n:Entry) ON (n.org, n.status, n.type, n.occurred_at, n.id, n.author);
CREATE INDEX entry_author IF NOT EXISTS FOR (n:Entry) ON (n.org, n.author, n.occurred_at, n.id, n.status, n.type);
CREATE INDEX entry_project IF NOT EXISTS FOR (n:Entry) ON (n.org, n.project, n.occurred_at, n.id, n.status, n.type, n.author);
CREATE INDEX entry_task IF NOT EXISTS FOR (n:Entry) ON (n.org, n.task_id, n.occurred_at, n.id);
CREATE INDEX entry_source_id IF NOT EXISTS FOR (n:Entry) ON (n.org, n.source_id, n.occurred_at, n.id);
CREATE INDEX entry_source_type IF NOT EXISTS FOR (n:Entry) ON (n.org, n.source_type, n.occurred_at, n.id);
CREATE INDEX entry_lapse IF NOT EXISTS FOR (n:Entry) ON (n.org, n.lapses_at);

CREATE INDEX note_agent IF NOT EXISTS FOR (n:Note) ON (n.org, n.agent, n.created_at, n.id);
CREATE INDEX note_scope IF NOT EXISTS FOR (n:Note) ON (n.org, n.scope, n.created_at, n.id);
CREATE INDEX note_session IF NOT EXISTS FOR (n:Note) ON (n.org, n.session_key, n.created_at, n.id);
CREATE INDEX note_line IF NOT EXISTS FOR (n:Note) ON (n.org, n.line_id, n.created_at, n.id);

CREATE INDEX conversation_agent IF NOT EXISTS FOR (n:Conversation) ON (n.org, n.agent, n.started_at, n.id);
CREATE INDEX conversation_state IF NOT EXISTS FOR (n:Conversation) ON (n.org, n.noticing, n.started_at, n.id);
CREATE INDEX entity_kind IF NOT EXISTS FOR (n:Entity) ON (n.org, n.kind, n.created_at, n.id);

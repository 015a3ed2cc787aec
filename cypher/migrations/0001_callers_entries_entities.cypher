// Organizations and their keys, entries, entities and the search layer.
CREATE CONSTRAINT store_id IF NOT EXISTS FOR (n:Store) REQUIRE n.id IS UNIQUE;
CREATE CONSTRAINT organization_id IF NOT EXISTS FOR (n:Organization) REQUIRE n.id IS UNIQUE;
CREATE CONSTRAINT organization_name IF NOT EXISTS FOR (n:Organization) REQUIRE n.name IS UNIQUE;
CREATE CONSTRAINT sequence_org IF NOT EXISTS FOR (n:Sequence) REQUIRE n.org IS UNIQUE;
CREATE CONSTRAINT key_digest IF NOT EXISTS FOR (n:Key) REQUIRE n.digest IS UNIQUE;
CREATE CONSTRAINT agent_name IF NOT EXISTS FOR (n:Agent) REQUIRE (n.org, n.name) IS UNIQUE;
CREATE CONSTRAINT change_seq IF NOT EXISTS FOR (n:Change) REQUIRE (n.org, n.seq) IS UNIQUE;

CREATE CONSTRAINT memory_id IF NOT EXISTS FOR (n:Memory) REQUIRE n.id IS UNIQUE;
CREATE CONSTRAINT entry_source IF NOT EXISTS FOR (n:Entry) REQUIRE n.source_key IS UNIQUE;
// The last three let counts and statistics read the index alone.
CREATE INDEX entry_time IF NOT EXISTS FOR (n:Entry) ON (n.org, n.occurred_at, n.id, n.status, n.type, n.author);
CREATE INDEX entry_session IF NOT EXISTS FOR (n:Entry) ON (n.org, n.session_id, n.position);

CREATE CONSTRAINT entity_id IF NOT EXISTS FOR (n:Entity) REQUIRE n.id IS UNIQUE;
CREATE CONSTRAINT record_key IF NOT EXISTS FOR (n:Record) REQUIRE n.key IS UNIQUE;
CREATE CONSTRAINT identifier_id IF NOT EXISTS FOR (n:Identifier) REQUIRE n.id IS UNIQUE;
CREATE CONSTRAINT merge_id IF NOT EXISTS FOR (n:Merge) REQUIRE n.id IS UNIQUE;

CREATE CONSTRAINT space_id IF NOT EXISTS FOR (n:Space) REQUIRE n.id IS UNIQUE;
CREATE INDEX passage_place IF NOT EXISTS FOR (n:Passage) ON (n.space, n.session, n.position);
// Kith prepares every term itself, the same way for texts and questions, so the analyzer only splits at spaces.
CREATE FULLTEXT INDEX words IF NOT EXISTS FOR (p:Passage)
ON EACH [p.words, p.space, p.status, p.type, p.author, p.project, p.session, p.task, p.source, p.source_type,
         p.audience, p.marks, p.entities, p.at_term, p.ends_term]
OPTIONS {indexConfig: {`fulltext.analyzer`: 'whitespace', `fulltext.eventually_consistent`: false}};

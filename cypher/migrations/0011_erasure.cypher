// The index of personal data in stored text, people's pages, erased records, and the notes that every caller rereads.
CREATE FULLTEXT INDEX pii_terms IF NOT EXISTS FOR (n:Memory|Revision|PageRevision|Conversation|Turn|Record|Line|Relation)
ON EACH [n.pii_terms]
OPTIONS {indexConfig: {`fulltext.analyzer`: 'whitespace', `fulltext.eventually_consistent`: false}};
CREATE FULLTEXT INDEX reread_pii_terms IF NOT EXISTS FOR ()-[r:REREAD]-() ON EACH [r.pii_terms]
OPTIONS {indexConfig: {`fulltext.analyzer`: 'whitespace', `fulltext.eventually_consistent`: false}};
CREATE INDEX page_user IF NOT EXISTS FOR (n:Page) ON (n.org, n.user_id);
CREATE INDEX page_entity IF NOT EXISTS FOR (n:Page) ON (n.org, n.entity_id);
CREATE INDEX page_revision_user IF NOT EXISTS FOR (n:PageRevision) ON (n.org, n.user_id);
CREATE INDEX page_revision_entity IF NOT EXISTS FOR (n:PageRevision) ON (n.org, n.entity_id);
CREATE CONSTRAINT tombstone_id IF NOT EXISTS FOR (n:Tombstone) REQUIRE n.id IS UNIQUE;
CREATE INDEX tombstone_time IF NOT EXISTS FOR (n:Tombstone) ON (n.org, n.at);
CREATE INDEX note_open IF NOT EXISTS FOR (n:Note) ON (n.open_space, n.learned_at, n.id);

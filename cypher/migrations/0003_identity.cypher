// Records by id, lists of entities, declared sources and the review queue.
CREATE CONSTRAINT record_id IF NOT EXISTS FOR (n:Record) REQUIRE n.id IS UNIQUE;
CREATE CONSTRAINT source_name IF NOT EXISTS FOR (n:Source) REQUIRE (n.org, n.name) IS UNIQUE;
CREATE CONSTRAINT review_id IF NOT EXISTS FOR (n:Review) REQUIRE n.id IS UNIQUE;
CREATE INDEX review_time IF NOT EXISTS FOR (n:Review) ON (n.org, n.status, n.created_at, n.id);
CREATE INDEX entity_time IF NOT EXISTS FOR (n:Entity) ON (n.org, n.created_at, n.id);
CREATE FULLTEXT INDEX entity_terms IF NOT EXISTS FOR (n:Entity) ON EACH [n.terms]
OPTIONS {indexConfig: {`fulltext.analyzer`: 'whitespace', `fulltext.eventually_consistent`: false}};

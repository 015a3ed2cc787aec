// Records by the id that their source gave them, and entities by what their records refer to.
CREATE INDEX record_external_id IF NOT EXISTS FOR (n:Record) ON (n.org, n.external_id);
CREATE FULLTEXT INDEX reference_terms IF NOT EXISTS FOR (n:Entity) ON EACH [n.reference_terms]
OPTIONS {indexConfig: {`fulltext.analyzer`: 'whitespace', `fulltext.eventually_consistent`: false}};

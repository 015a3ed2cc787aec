// What each session has been sent. The steps of this migration also file what is stored for the search over all kinds.
CREATE CONSTRAINT session_id IF NOT EXISTS FOR (n:Session) REQUIRE (n.org, n.id) IS UNIQUE;
CREATE INDEX session_time IF NOT EXISTS FOR (n:Session) ON (n.org, n.at);
MATCH (organization:Organization) WHERE organization.session_secret IS NULL SET organization.session_secret = randomUUID();

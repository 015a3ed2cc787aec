// The queue of statements that are yet to be compared with others, and the links between statements that were undone.
CREATE INDEX passage_queued IF NOT EXISTS FOR (n:Passage) ON (n.queued);
CREATE CONSTRAINT veto_id IF NOT EXISTS FOR (n:Veto) REQUIRE (n.org, n.id) IS UNIQUE;
CREATE INDEX veto_time IF NOT EXISTS FOR (n:Veto) ON (n.org, n.at);

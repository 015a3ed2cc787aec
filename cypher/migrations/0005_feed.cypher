// The change feed is pruned by age.
CREATE INDEX change_time IF NOT EXISTS FOR (n:Change) ON (n.at);

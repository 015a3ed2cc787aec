// Ways from an organization to the nodes that no other index leads to, and the marks of unfinished work.
CREATE INDEX identifier_org IF NOT EXISTS FOR (n:Identifier) ON (n.org, n.key);
CREATE INDEX contact_org IF NOT EXISTS FOR (n:Contact) ON (n.org, n.key);
CREATE INDEX space_org IF NOT EXISTS FOR (n:Space) ON (n.org, n.id);
CREATE INDEX receipt_org IF NOT EXISTS FOR (n:Receipt) ON (n.org, n.at);
CREATE CONSTRAINT unfinished_id IF NOT EXISTS FOR (n:Unfinished) REQUIRE n.id IS UNIQUE;

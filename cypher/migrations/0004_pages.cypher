// Pages, which are found and listed by folder and key.
CREATE CONSTRAINT page_key IF NOT EXISTS FOR (n:Page) REQUIRE (n.org, n.folder, n.key) IS UNIQUE;

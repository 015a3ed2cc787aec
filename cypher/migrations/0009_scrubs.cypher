// The marks that make a scrub due.
CREATE CONSTRAINT scrub_due_id IF NOT EXISTS FOR (n:ScrubDue) REQUIRE n.id IS UNIQUE;

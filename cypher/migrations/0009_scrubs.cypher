// The marks that make a scrub due.
CREATE CONSTRAINT scrub_due_id IF NOT EXISTS FOR (n:ScrubDue) REQUIRE n.id IS UNIQUE;
// Whatever was forgotten before this left no mark. These go by the organization's id, as Cypher cannot make its token.
MATCH (organization:Organization)
MERGE (:ScrubDue {id: organization.id});

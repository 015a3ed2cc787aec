// Deletes an organization's own node, its keys and its lock, after which nothing can read or write the rest.
// Deleting the lock waits for the commit under way. Returns its name.
MATCH (sequence:Sequence {org: $org})
DELETE sequence
WITH count(*) AS closed
MATCH (organization:Organization {id: $org})
LET name = organization.name
CALL (organization) { MATCH (organization)<-[:OPENS]-(key) DETACH DELETE key }
DETACH DELETE organization
RETURN name

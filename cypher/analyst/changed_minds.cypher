// Entries that were replaced, with what replaced them and how long they stood.
WITH
  'demo' AS organization // the organization's name
MATCH (org:Organization {name: organization})
MATCH (new:Entry {org: org.id})-[:SUPERSEDES]->(old:Entry)
RETURN old.title AS was, old.author AS written_by, new.title AS became, new.author AS replaced_by,
  duration.inDays(old.occurred_at, new.occurred_at).days AS days_it_stood
ORDER BY new.occurred_at DESC LIMIT 200

// What each agent has written, and what became of it.
WITH
  'demo' AS organization, // the organization's name
  90 AS days // how far back to look
MATCH (org:Organization {name: organization})
MATCH (entry:Entry {org: org.id})
WHERE entry.occurred_at > datetime() - duration({days: days})
RETURN entry.author AS agent, count(entry) AS entries,
  count(CASE entry.type WHEN 'decision' THEN 1 END) AS decisions,
  count(CASE entry.status WHEN 'superseded' THEN 1 END) AS superseded,
  count(CASE entry.status WHEN 'resolved' THEN 1 END) AS resolved,
  count(CASE entry.status WHEN 'archived' THEN 1 END) AS archived
ORDER BY entries DESC LIMIT 200

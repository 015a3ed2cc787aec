// Entries by week and agent.
WITH
  'demo' AS organization, // the organization's name
  12 AS weeks // how far back to look
MATCH (org:Organization {name: organization})
MATCH (entry:Entry {org: org.id})
WHERE entry.occurred_at >= datetime.truncate('week', datetime() - duration({weeks: weeks}))
RETURN toString(date.truncate('week', entry.occurred_at)) AS week, entry.author AS agent, count(entry) AS entries
ORDER BY week DESC, entries DESC LIMIT 1000

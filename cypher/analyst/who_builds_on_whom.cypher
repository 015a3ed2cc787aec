// Which agents build on whose work: who wrote about a customer after another agent had.
WITH
  'demo' AS organization // the organization's name
MATCH (org:Organization {name: organization})
MATCH (entity:Entity {org: org.id})<-[:ABOUT]-(entry:Entry)
WITH entity, entry.author AS agent, min(entry.occurred_at) AS first, max(entry.occurred_at) AS last
WITH entity, collect({agent: agent, first: first, last: last}) AS spans
UNWIND spans AS later
UNWIND [span IN spans WHERE span.agent <> later.agent AND span.first < later.last] AS earlier
RETURN later.agent AS agent, earlier.agent AS builds_on, count(entity) AS customers,
  collect(entity.label)[..3] AS examples
ORDER BY customers DESC, agent LIMIT 200

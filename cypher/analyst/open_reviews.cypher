// The pairs that matching left in doubt, likeliest first.
WITH
  'demo' AS organization // the organization's name
MATCH (org:Organization {name: organization})
MATCH (review:Review {org: org.id, status: 'open'})
RETURN [(review)-[:CONCERNS]->(side) | side.label] AS sides, review.kind AS kind,
  round(review.confidence, 2) AS confidence, review.reasons AS reasons
ORDER BY confidence DESC LIMIT 200

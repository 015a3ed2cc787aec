// One entity's relations in words, ended ones too, oldest first, with who said so and what from.
WITH
  'demo' AS organization, // the organization's name
  'Harbor Couriers' AS customer // part of their name, in any case, or their entity id
MATCH (org:Organization {name: organization})
MATCH (entity:Entity {org: org.id})
WHERE toLower(entity.label) CONTAINS toLower(customer) OR entity.id = customer
MATCH (entity)-[:SUBJECT_OF|OBJECT]-(relation)
WITH DISTINCT relation
MATCH (subject)-[:SUBJECT_OF]->(relation)-[:OBJECT]->(object) WHERE subject <> object
WITH relation, [side IN [subject, object] | coalesce(side.label, side.user_ids[0], side.id)] AS names
RETURN names[0] + ' ' + replace(relation.type, '_', ' ') + ' ' + names[1] AS says, relation.role AS role,
  toString(date(relation.valid_from)) AS since, toString(date(relation.valid_until)) AS until,
  relation.origin AS origin, relation.stated_by AS by, relation.quotation AS quotation
ORDER BY relation.valid_from, relation.id LIMIT 200

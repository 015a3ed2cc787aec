// A drawing of who and what is related to one entity today, up to two relations away.
WITH
  'demo' AS organization, // the organization's name
  'Harbor Couriers' AS customer // part of their name, in any case, or their entity id
MATCH (org:Organization {name: organization})
MATCH (entity:Entity {org: org.id})
WHERE toLower(entity.label) CONTAINS toLower(customer) OR entity.id = customer
MATCH path = (entity)(()-[:SUBJECT_OF|OBJECT]-(relation)-[:SUBJECT_OF|OBJECT]-()
  WHERE relation.subject_id <> relation.object_id
    AND relation.valid_from <= datetime() AND coalesce(relation.valid_until > datetime(), true)){1,2}
RETURN path LIMIT 300

// A drawing of one customer: their records, the entries about them, who wrote those, and whom else they concern.
WITH
  'demo' AS organization, // the organization's name
  'Harbor Couriers' AS customer // part of their name, in any case, or their entity id
MATCH (org:Organization {name: organization})
MATCH (entity:Entity {org: org.id})
WHERE toLower(entity.label) CONTAINS toLower(customer) OR entity.id = customer
MATCH path = (entity)<-[:ABOUT|DESCRIBES]-()-[:WROTE|ABOUT]-{0,1}()
RETURN path LIMIT 300

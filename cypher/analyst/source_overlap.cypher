// How many customers each pair of source systems has in common.
WITH
  'demo' AS organization // the organization's name
MATCH (org:Organization {name: organization})
MATCH (entity:Entity {org: org.id})<-[:DESCRIBES]-(record:Record)
WITH entity, collect(DISTINCT record.source_name) AS sources
UNWIND sources AS source
UNWIND [name IN sources WHERE name > source] AS other
RETURN source, other, count(entity) AS customers
ORDER BY customers DESC, source, other LIMIT 200

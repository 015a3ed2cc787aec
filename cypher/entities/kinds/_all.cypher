// The organization's nodes of each kind, as branches of `db/graph/_of_organization`.
WHEN $kind = 'Source' THEN
  MATCH (n:Source {org: $org}) USING INDEX SEEK n:Source(org, name) WHERE n.name IS NOT NULL RETURN n
WHEN $kind = 'Identifier' THEN
  MATCH (n:Identifier {org: $org}) USING INDEX SEEK n:Identifier(org, key) WHERE n.key IS NOT NULL RETURN n
WHEN $kind = 'Entity' THEN <<entities/kinds/_entities of n>> RETURN n
WHEN $kind = 'Record' THEN <<entities/kinds/_entities of entity>> MATCH (entity)<-[:DESCRIBES]-(n) RETURN n
WHEN $kind = 'Merge' THEN <<entities/kinds/_entities of entity>> MATCH (entity)<-[:ABSORBED]-(n) RETURN n
WHEN $kind = 'Review' THEN
  MATCH (n:Review {org: $org}) USING INDEX SEEK n:Review(org, status, created_at, id)
  WHERE n.status IS NOT NULL AND n.created_at IS NOT NULL AND n.id IS NOT NULL RETURN n
WHEN $kind = 'Tombstone' THEN
  MATCH (n:Tombstone {org: $org}) USING INDEX SEEK n:Tombstone(org, at) WHERE n.at IS NOT NULL RETURN n

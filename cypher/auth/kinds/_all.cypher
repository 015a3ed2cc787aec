// The organization's nodes of each kind, as branches of `db/graph/_of_organization`.
WHEN $kind = 'Organization' THEN MATCH (n:Organization {id: $org}) RETURN n
WHEN $kind = 'Sequence' THEN MATCH (n:Sequence {org: $org}) RETURN n
WHEN $kind = 'Key' THEN MATCH (:Organization {id: $org})<-[:OPENS]-(n) RETURN n
WHEN $kind = 'Agent' THEN MATCH (n:Agent {org: $org}) USING INDEX SEEK n:Agent(org, name) WHERE n.name IS NOT NULL RETURN n
WHEN $kind = 'AuditEvent' THEN
  MATCH (n:AuditEvent {org: $org}) USING INDEX SEEK n:AuditEvent(org, at, id)
  WHERE n.at IS NOT NULL AND n.id IS NOT NULL RETURN n
WHEN $kind = 'Receipt' THEN
  MATCH (n:Receipt {org: $org}) USING INDEX SEEK n:Receipt(org, at) WHERE n.at IS NOT NULL RETURN n

// The organization's nodes of each kind, as branches of `db/graph/_of_organization`.
WHEN $kind = 'Passage' THEN
  CALL () { FILTER false RETURN null AS memory <<*/kinds/_memories>> }
  MATCH (memory)<-[:OF]-(n) RETURN n
WHEN $kind = 'Space' THEN MATCH (n:Space {org: $org}) USING INDEX SEEK n:Space(org, id) WHERE n.id IS NOT NULL RETURN n
WHEN $kind = 'Veto' THEN MATCH (n:Veto {org: $org}) USING INDEX SEEK n:Veto(org, at) WHERE n.at IS NOT NULL RETURN n

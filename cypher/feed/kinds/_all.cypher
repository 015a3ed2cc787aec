// The organization's nodes of each kind, as branches of `db/graph/_of_organization`.
WHEN $kind = 'Change' THEN
  MATCH (n:Change {org: $org}) USING INDEX SEEK n:Change(org, seq) WHERE n.seq IS NOT NULL RETURN n

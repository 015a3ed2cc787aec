// The organization's nodes of each kind, as branches of `db/graph/_of_organization`.
WHEN $kind = 'Page' THEN <<pages/kinds/_pages of n>> RETURN n
WHEN $kind = 'PageRevision' THEN <<pages/kinds/_pages of page>> MATCH (page)<-[:REVISION_OF]-(n) RETURN n

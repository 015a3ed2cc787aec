// The organization's nodes of each kind, as branches of `db/graph/_of_organization`.
WHEN $kind = 'Entry' THEN <<entries/kinds/_entries of n>> RETURN n
WHEN $kind = 'Revision' THEN <<entries/kinds/_entries of entry>> MATCH (entry)<-[:REVISION_OF]-(n) RETURN n

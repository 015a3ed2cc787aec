// Whether `_all` finds the node `n`, as branches of `backup/checks/strays`.
WHEN n:Revision THEN EXISTS { (n)-[:REVISION_OF]->(:Entry) }
WHEN n:Entry THEN all(value IN [n.occurred_at, n.id, n.status, n.type, n.author] WHERE value IS NOT NULL)

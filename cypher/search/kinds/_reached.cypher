// Whether `_all` finds the node `n`, as branches of `backup/checks/strays`.
WHEN n:Passage THEN EXISTS { (n)-[:OF]->(:Memory) }

// Whether `_all` finds the node `n`, as branches of `backup/checks/strays`.
WHEN n:Key THEN EXISTS { (n)-[:OPENS]->() }

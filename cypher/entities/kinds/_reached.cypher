// Whether `_all` finds the node `n`, as branches of `backup/checks/strays`.
WHEN n:Record THEN EXISTS { (n)-[:DESCRIBES]->() }
WHEN n:Merge THEN EXISTS { (n)-[:ABSORBED]->() }
WHEN n:Entity OR n:Review THEN n.created_at IS NOT NULL AND n.id IS NOT NULL

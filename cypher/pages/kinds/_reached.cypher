// Whether `_all` finds the node `n`, as branches of `backup/checks/strays`.
WHEN n:PageRevision THEN EXISTS { (n)-[:REVISION_OF]->(:Page) }
WHEN n:Page THEN n.folder IS NOT NULL AND n.key IS NOT NULL

// Whether `_all` finds the node `n`, as a branch of `backup/checks/strays`.
WHEN n:Relation THEN EXISTS { ()-[:SUBJECT_OF]->(n) }

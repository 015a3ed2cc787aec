// Whether `_all` finds the node `n`, as branches of `backup/checks/strays`.
WHEN n:Turn THEN EXISTS { (n)-[:SAID_IN]->() }
WHEN n:Line THEN EXISTS { (n)<-[:FOLLOWS]-() }
WHEN n:Sheet THEN EXISTS { (n)-[:ON]->() }
WHEN n:Note THEN n.created_at IS NOT NULL AND n.id IS NOT NULL
WHEN n:Conversation THEN n.session_key IS NOT NULL

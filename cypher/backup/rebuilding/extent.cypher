// One more than the highest id of a node, and of a relationship.
CALL () { MATCH (n) RETURN max(id(n)) AS node }
CALL () { MATCH ()-[link]->() RETURN max(id(link)) AS link }
RETURN {nodes: coalesce(node, -1) + 1, links: coalesce(link, -1) + 1}

// How many nodes and relationships the store has, which Neo4j knows without counting.
CALL () { MATCH (n) RETURN count(n) AS nodes }
CALL () { MATCH ()-[link]->() RETURN count(link) AS links }
RETURN {nodes: nodes, links: links}

// How many passages the store has, which Neo4j knows without counting.
MATCH (p:Passage) RETURN count(p)

// Stores relationships, and returns each row's id with its place.
UNWIND $rows AS row
MATCH (start) WHERE id(start) = row[2]
MATCH (end) WHERE id(end) = row[3]
CREATE (start)-[link:$(row[1])]->(end)
SET link = row[4]
RETURN collect([row[0], id(link)])

// Stores links, and returns the indexes of those whose other end is there, in the same organization.
UNWIND range(0, size($rows) - 1) AS index
LET row = $rows[index]
MATCH (n) WHERE elementId(n) = row.place
<<db/graph/_named of row>>
WITH index, row, CASE WHEN row.incoming THEN named ELSE n END AS start, CASE WHEN row.incoming THEN n ELSE named END AS end
CREATE (start)-[link:$(row.type)]->(end)
SET link = row.properties
RETURN collect(index)

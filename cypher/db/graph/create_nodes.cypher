// Stores nodes, and returns where each is.
UNWIND $rows AS row
CREATE (n:$(row.labels))
<<db/graph/_filled>>
RETURN collect(elementId(n))

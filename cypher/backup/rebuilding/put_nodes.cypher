// Fills blank nodes, or new ones for the rows that have no place yet. Returns each row's id with its place.
UNWIND $rows AS row
CALL (row) {
  WHEN row.place < 0 THEN CREATE (n) RETURN n
  ELSE MATCH (n) WHERE id(n) = row.place RETURN n
}
<<db/graph/_filled>>
SET n:$(row.labels)
RETURN collect([row.id, id(n)])

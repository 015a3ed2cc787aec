// Those of these nodes that exist, each with about how many bytes it takes to read.
UNWIND $ids AS id
MATCH (n) WHERE id(n) = id
RETURN [id, <<db/graph/_found>>[1]]

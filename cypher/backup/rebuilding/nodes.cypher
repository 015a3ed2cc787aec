// The labels and properties of these nodes.
UNWIND $ids AS id
MATCH (n) WHERE id(n) = id
RETURN [id, labels(n), properties(n)]

// Deletes these nodes, and fails if one still has a relationship.
UNWIND $ids AS id
MATCH (n) WHERE id(n) = id
DELETE n

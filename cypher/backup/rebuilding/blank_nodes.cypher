// Empties these nodes, so that no constraint holds for them. Their relationships stay.
UNWIND $ids AS id
MATCH (n) WHERE id(n) = id
REMOVE n:$(labels(n))
SET n = {}

// Deletes these nodes. A deleted node's place can be given to any other.
UNWIND $places AS place
MATCH (n) WHERE elementId(n) = place AND n.org = $org
DETACH DELETE n

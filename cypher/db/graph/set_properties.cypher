// Sets properties of the nodes at these places.
UNWIND $rows AS row
MATCH (n) WHERE elementId(n) = row.place AND n.org = $org
SET n += row.changes

// These memories' passages.
UNWIND $places AS place
MATCH (memory) WHERE elementId(memory) = place
MATCH (memory)<-[:OF]-(n)
RETURN <<db/graph/_found>>

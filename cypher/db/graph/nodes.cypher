// The labels, properties and links of these nodes. A deleted node's place can be given to any other.
UNWIND $places AS place
MATCH (n) WHERE elementId(n) = place
AND n.org = $org // if $org
LET links = [(n)-[link:<<outgoing links>>]->(other) | [type(link), other.id, properties(link)]]
  + [(n)<-[link:<<incoming links>>]-(other) | [type(link), coalesce(other.id, other.name), properties(link)]]
RETURN [place, labels(n), properties(n), links]

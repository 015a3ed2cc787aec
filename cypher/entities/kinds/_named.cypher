// The node that a link names, as branches of `db/graph/_named`.
WHEN it.label = 'Entity' THEN MATCH (named:Entity {id: it.key}) RETURN named
WHEN it.label = 'Identifier' THEN MATCH (named:Identifier {id: it.key}) RETURN named
WHEN it.label = 'Record' THEN MATCH (named:Record {id: it.key}) RETURN named
WHEN it.label = 'Merge' THEN MATCH (named:Merge {id: it.key}) RETURN named
WHEN it.label = 'Review' THEN MATCH (named:Review {id: it.key}) RETURN named

// The node that a link names, as branches of `db/graph/_named`.
WHEN it.label = 'Memory' THEN MATCH (named:Memory {id: it.key}) RETURN named

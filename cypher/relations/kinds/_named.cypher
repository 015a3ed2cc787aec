// The node that a link names, as a branch of `db/graph/_named`.
WHEN it.label = 'Relation' THEN MATCH (named:Relation {id: it.key}) RETURN named

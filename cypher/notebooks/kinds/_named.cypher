// The node that a link names, as branches of `db/graph/_named`.
WHEN it.label = 'Conversation' THEN MATCH (named:Conversation {id: it.key}) RETURN named
WHEN it.label = 'Contact' THEN MATCH (named:Contact {id: it.key}) RETURN named
WHEN it.label = 'Line' THEN MATCH (named:Line {id: it.key}) RETURN named

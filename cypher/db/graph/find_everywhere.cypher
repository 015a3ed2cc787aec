// Every organization's nodes of one kind, or else the nodes that are of none of `$kinds`.
MATCH (n:$($kind)) // if $kind
MATCH (n) WHERE none(label IN labels(n) WHERE label IN $kinds) // unless $kind
RETURN <<db/graph/_found>>

// The node that a link names, as branches of `db/graph/_named`.
WHEN it.label = 'Agent' THEN MATCH (named:Agent {org: it.org, name: it.key}) RETURN named
WHEN it.label = 'Organization' THEN MATCH (named:Organization {id: it.key}) RETURN named

// The feed's record of the commits after one, up to another.
MATCH (n:Change {org: $org}) USING INDEX SEEK n:Change(org, seq) WHERE $after < n.seq <= $last
RETURN <<db/graph/_found>>

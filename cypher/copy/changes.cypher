// The feed's record of the commits after one, up to another.
MATCH (n:Change {org: $org}) USING INDEX n:Change(org, seq) WHERE $after < n.seq <= $last
RETURN <<copy/_found>>

// The ids of the latest turns in these spaces: up to five of the first role, then any.
LET said = COLLECT {
  UNWIND $spaces AS space
  MATCH (p:Passage {space: space}) USING INDEX SEEK p:Passage(space, session, position)
  WHERE p.session IS NOT NULL AND p.position IS NOT NULL
  FILTER p.org = $org AND p.ordinal = 0 AND p.type IN $roles
  FILTER p.audience IN $audience // if $audience
  RETURN p ORDER BY p.at DESC, p.position DESC
}
UNWIND [p IN said WHERE p.type = $roles[0]][..5] + said[..$most] AS p
RETURN DISTINCT p.owner

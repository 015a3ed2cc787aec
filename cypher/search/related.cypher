// Candidates that the first ones lead to: their neighbours in a session, and whatever replaced them.
CALL () {
  UNWIND $places AS place
  UNWIND $spaces AS space
  MATCH (p:Passage {space: space, session: place[0], position: place[1]})
  WHERE p.ordinal = 0
  RETURN p
  UNION
  UNWIND $owners AS owner
  MATCH (:Memory {id: owner, org: $org})<-[:SUPERSEDES|REPLACES]-{0,8}(:Memory)<-[:OF]-(p:Passage {ordinal: 0})
  RETURN p
}
LET score = null
<<search/_found>>

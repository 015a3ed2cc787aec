// How many passages the spaces have together.
COLLECT { UNWIND $spaces AS id MATCH (space:Space {id: id}) WHERE space.org = $org RETURN sum(space.size) }[0]

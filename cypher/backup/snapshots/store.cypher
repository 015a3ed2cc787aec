// Which store this is. A scrub puts another in its place, in which every node is somewhere else.
CALL db.info() YIELD id
RETURN id

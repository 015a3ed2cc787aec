// Those of these spaces that have passages.
UNWIND $spaces AS id
MATCH (:Space {id: id, org: $org})
RETURN id

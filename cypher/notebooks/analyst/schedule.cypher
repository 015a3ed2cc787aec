// Says when a worker should next sort a line's notes.
MATCH (line:Line {id: $id, org: $org})
SET line.sort_at = $at

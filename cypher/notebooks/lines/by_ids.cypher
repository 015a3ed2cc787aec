// The lines with these ids.
UNWIND $ids AS id
MATCH (line:Line {id: id, org: $org})
WHERE line.agent = $reach // if $reach
RETURN <<notebooks/lines/_shape>>

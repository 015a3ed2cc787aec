// The merges with these ids.
UNWIND $ids AS id
MATCH (merge:Merge {id: id, org: $org})
RETURN <<entities/merges/_shape>>

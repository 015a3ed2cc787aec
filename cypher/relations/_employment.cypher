// Whether `it` says, to this reader, that somebody works for a company. Nobody's word about themselves will do.
it.type = 'works_at' AND <<relations/_confirmed>> AND it.subject_id <> it.object_id // if $employed_at
AND it.valid_from <= $employed_at AND coalesce(it.valid_until > $employed_at, true) // if $employed_at
AND (it.origin = 'stated' OR $records AND (it.origin = 'record' OR EXISTS { // if $employed_at
  MATCH (it)-[:TAKEN_FROM]->(quoted:Entry) WHERE quoted.status IN ['active', 'resolved'] // if $employed_at
})) // if $employed_at

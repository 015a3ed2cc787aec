// Ties the store to this embedding model, if it has none, and to this version, if it has no vectors of another.
MATCH (store:Store {id: 'kith'})
LET free = store.model IS NULL OR (store.model = $name AND NOT EXISTS { (:Passage) })
SET store.vector_version = CASE WHEN free THEN $version ELSE store.vector_version END
SET store.model = coalesce(store.model, $name), store.dimensions = coalesce(store.dimensions, $dimensions)

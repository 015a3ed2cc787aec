// Ties the store to this embedding model, if it has none.
MATCH (store:Store {id: 'kith'})
SET store.model = coalesce(store.model, $name), store.dimensions = coalesce(store.dimensions, $dimensions)

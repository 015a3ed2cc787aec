// The embedding model that the store is tied to, which is this one if it had none.
MATCH (store:Store {id: 'kith'})
SET store.model = coalesce(store.model, $name), store.dimensions = coalesce(store.dimensions, $dimensions)
RETURN {name: store.model, dimensions: store.dimensions}

// The embedding model that the store is tied to, if it is yet.
MATCH (store:Store {id: 'kith'})
WHERE store.model IS NOT NULL
RETURN store.model

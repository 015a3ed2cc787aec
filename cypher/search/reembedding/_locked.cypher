// Binds `store`, locked, so that what is read of it next still holds at the commit.
MATCH (store:Store {id: 'kith'})
SET store.generations_begun = coalesce(store.generations_begun, 0)

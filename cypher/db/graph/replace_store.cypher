// Gives the store's own node, which the migrations have made, the properties of another store's.
MERGE (store:Store {id: $properties.id})
SET store = $properties

// The migrations that this store has been through.
MATCH (store:Store {id: 'kith'})
UNWIND store.migrations AS name
RETURN name

// Notes that nothing is left of a retired generation.
MATCH (store:Store {id: 'kith'})
SET store.retired = [generation IN store.retired WHERE generation <> $generation]

// Notes that a migration has run to its end.
MERGE (store:Store {id: 'kith'})
SET store.migrations = [name IN coalesce(store.migrations, []) WHERE name <> $name] + $name

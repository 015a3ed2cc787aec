// Says that a gateway lacks the coming model. Neo4j's clock is the one that every machine shares.
MATCH (store:Store {id: 'kith'})
SET store.loading_until = datetime() + duration({seconds: 3})

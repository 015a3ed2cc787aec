// Records that two entities are different, whatever their records say.
MATCH (one:Entity {id: $one_id, org: $org}), (other:Entity {id: $other_id, org: $org})
MERGE (one)-[:APART_FROM]-(other)

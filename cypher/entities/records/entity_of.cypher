// The id of the entity that a record describes.
MATCH (:Record {key: $key, org: $org})-[:DESCRIBES]->(entity:Entity)
RETURN entity.id

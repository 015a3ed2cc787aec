// How many relations each entity has.
UNWIND $ids AS id
MATCH (entity:Entity {id: id, org: $org})
RETURN [id, COUNT { <<relations/_of_entity>> RETURN relation }]

// Some of each entity's relations, without reading the rest.
UNWIND $ids AS id
MATCH (entity:Entity {id: id, org: $org})
RETURN [id, COLLECT { <<relations/_of_entity>> RETURN <<relations/_shape of relation>> LIMIT $most }]

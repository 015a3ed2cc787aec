// The records with these ids.
UNWIND $ids AS id
MATCH (record:Record {id: id, org: $org})-[:DESCRIBES]->(entity:Entity)
RETURN <<entities/records/_shape>>

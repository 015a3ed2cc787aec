// Moves records to another entity. One whose home is among $homes keeps it.
MATCH (target:Entity {id: $target_id, org: $org})
UNWIND $record_ids AS id
MATCH (record:Record {id: id})
CALL (record) { MATCH (record)-[old:DESCRIBES]->() DELETE old }
CREATE (record)-[:DESCRIBES]->(target)
SET record.home_id = CASE WHEN record.home_id IN $homes THEN record.home_id ELSE target.id END
FILTER id = $moved_id
SET record.moved = true, record.confidence = 1.0, record.reasons = []

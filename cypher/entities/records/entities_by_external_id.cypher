// The ids of the entities whose records have this id in any source.
MATCH (record:Record {org: $org, external_id: $external_id})
USING INDEX SEEK record:Record(org, external_id)
MATCH (record)-[:DESCRIBES]->(entity)
RETURN DISTINCT entity.id LIMIT 100

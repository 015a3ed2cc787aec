// How many records each entity has.
UNWIND $ids AS id
RETURN [id, COUNT { (:Entity {id: id, org: $org})-[:MERGED_INTO]->*(:Entity)<-[:DESCRIBES]-() }]

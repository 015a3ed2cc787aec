// For each contact key, up to two people whose records hold it or, if there are none, up to two organizations.
UNWIND $rows AS row
LET people = COLLECT {
  MATCH (:Identifier {id: row.identifier})<-[:HAS]-(entity) WHERE entity.kind = 'person' RETURN entity LIMIT 2
} + COLLECT { MATCH (:Record {key: row.user_key})-[:DESCRIBES]->(entity) RETURN entity }
LET others = COLLECT { MATCH (:Identifier {id: row.identifier})<-[:HAS]-(entity) RETURN entity LIMIT 2 }
LET held = [entity IN CASE size(people) WHEN 0 THEN others ELSE people END | entity {.id, .kind, .label, .org}]
RETURN [row.key, [entity IN held WHERE entity.org = $org]]

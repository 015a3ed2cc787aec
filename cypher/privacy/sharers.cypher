// For each identifier, the entities that hold it or have it as a user id, and whether anything is kept under that user id.
UNWIND $rows AS row
RETURN [
  COLLECT { MATCH (:Identifier {id: row.identifier})<-[:HAS]-(entity) RETURN entity.id LIMIT 20 },
  COLLECT { UNWIND row.users AS user MATCH (:Record {key: user.record})-[:DESCRIBES]->(entity) RETURN entity.id },
  COLLECT {
    UNWIND row.users AS user
    FILTER EXISTS { (:Record {key: user.record}) } OR EXISTS { (:Contact {id: user.contact}) }
      OR EXISTS { MATCH (page:Page {org: $org, user_id: user.id}) USING INDEX SEEK page:Page(org, user_id) }
    RETURN user.id
  }
]

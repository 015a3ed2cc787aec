// For each of these keys that something is kept under, the records of the people who hold it.
UNWIND $rows AS row
MATCH (:Contact {id: row.id})
RETURN [row.key, COLLECT {
  MATCH (identifier:Identifier {id: row.identifier})<-[:HAS]-(entity) USING INDEX SEEK identifier:Identifier(id)
  WHERE entity.kind = 'person'
  WITH entity LIMIT $most
  CALL (entity, row) {
    MATCH (entity)<-[:DESCRIBES]-(record) WHERE any(value IN row.quoted WHERE record.profile CONTAINS value)
    RETURN record ORDER BY record.created_at, record.id LIMIT 20
  }
  RETURN [record.id, entity.id, toString(record.created_at), toString(record.updated_at)] ORDER BY record.id
}]

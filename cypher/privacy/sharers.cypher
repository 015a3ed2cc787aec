// For each identifier: the entities that hold it, have it as a user id or have given it up, the user ids under which
// something is kept, and whether something is kept under it as a contact key.
UNWIND $rows AS row
RETURN [
  COLLECT { MATCH (:Identifier {id: row.identifier})<-[:HAS]-(entity) RETURN entity.id LIMIT 20 }
    + COLLECT { UNWIND row.users AS user MATCH (:Record {key: user.record})-[:DESCRIBES]->(entity) RETURN entity.id },
  COLLECT {
    UNWIND row.terms AS term CALL db.index.fulltext.queryNodes('pii_terms', term) YIELD node
    FILTER node.org = $org AND row.key IN node.retired
    MATCH (node)-[:DESCRIBES]->(entity) RETURN DISTINCT entity.id
  },
  COLLECT {
    UNWIND row.users AS user
    FILTER EXISTS { (:Record {key: user.record}) } OR EXISTS { (:Contact {id: user.contact}) }
      OR EXISTS { MATCH (page:Page {org: $org, user_id: user.id}) USING INDEX SEEK page:Page(org, user_id) }
    RETURN user.id
  },
  EXISTS { (:Contact {id: row.contact}) }
]

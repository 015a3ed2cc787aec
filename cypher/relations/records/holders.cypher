// For each row's place, the entities with a record of its external id, or else with its identifier unless many have that.
UNWIND range(0, size($rows) - 1) AS place
LET external_id = $rows[place][0], id = $rows[place][1]
LET found = COLLECT {
  MATCH (record:Record {org: $org, external_id: external_id}) USING INDEX SEEK record:Record(org, external_id)
  MATCH (record)-[:DESCRIBES]->(entity) RETURN entity.id AS holder
  UNION
  MATCH (identifier:Identifier {id: id}) FILTER COUNT { (identifier)<-[:HAS]-() } <= $most
  MATCH (identifier)<-[:HAS]-(entity) RETURN entity.id AS holder
}
FILTER found <> []
RETURN [place, found]

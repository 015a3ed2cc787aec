// Binds `relation` to each wanted one of `entity`, first those that it is the subject of.
CALL (entity) {
  FILTER $outgoing MATCH (entity)-[:SUBJECT_OF]->(relation) RETURN relation
  UNION ALL FILTER $incoming MATCH (entity)<-[:OBJECT]-(relation) RETURN relation
}
FILTER <<relations/_wanted of relation>>

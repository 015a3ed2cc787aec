// The first records of the side that each merge absorbed.
UNWIND $ids AS id
MATCH (:Merge {id: id, org: $org})-[:ABSORBED]->(absorbed)
LET homes = COLLECT { MATCH (absorbed)<-[:MERGED_INTO]-*(member) RETURN member.id }
RETURN [id, COLLECT {
  MATCH (absorbed)-[:MERGED_INTO]->*(entity)<-[:DESCRIBES]-(record:Record)
  WHERE record.home_id IN homes
  WITH record, entity ORDER BY record.created_at, record.id LIMIT 3
  RETURN <<entities/records/_shape>>
}]

// Drops whatever keeps two entities apart, or any that they absorbed, and says whether anything did.
MATCH (:Entity {id: $one_id, org: $org})<-[:MERGED_INTO]-*(member)
MATCH (member)-[apart:APART_FROM]-(parted)
WHERE EXISTS { (parted)-[:MERGED_INTO]->*(:Entity {id: $other_id}) }
DELETE apart
RETURN count(*) > 0

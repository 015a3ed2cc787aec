// Copies the links of `entry` to its passages.
MATCH (entry)<-[:OF]-(p:Passage)
SET p.entities = [(entry)-[:ABOUT]->(entity) | entity.id]
SET p.entity = <<passages/_entity>>

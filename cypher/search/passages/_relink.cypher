// Copies the links of `entry` to its passages. Changing `p.entity` files the vector again, which is slow, so it goes on
// naming an entity that has been absorbed, and a search asks for the whole family. If that entity leaves the family,
// the entry leaves with it.
MATCH (entry)<-[:OF]-(p:Passage)
SET p.entities = [(entry)-[:ABOUT]->(entity) | entity.id]
LET sole = <<search/passages/_entity>>
FILTER NOT (coalesce(p.entity = sole, false) OR EXISTS { (:Entity {id: p.entity})-[:MERGED_INTO]->+(:Entity {id: sole}) })
SET p.entity = sole

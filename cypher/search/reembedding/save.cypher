// Gives memories' passages one more vector each.
UNWIND $rows AS row
MATCH (:Memory {id: row[0], org: $org})<-[:OF]-(p:Passage)
CALL db.create.setNodeVectorProperty(p, $property, toFloatList(coalesce(row[1][p.ordinal], row[1][-1])))

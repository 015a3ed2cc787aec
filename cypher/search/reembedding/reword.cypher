// Gives memories' passages new terms.
UNWIND $rows AS row
MATCH (:Memory {id: row[0], org: $org})<-[:OF]-(p:Passage)
FILTER p.words <> row[1][p.ordinal]
SET p.words = row[1][p.ordinal]

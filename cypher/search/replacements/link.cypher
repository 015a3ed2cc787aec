// Links each old statement to the new one, unless either has been reworded since they were compared or an earlier one
// replaces it. Then takes the compared ones off the queue, unless they have joined it again.
CALL () {
  UNWIND $links AS link
  CALL (link) {
    MATCH (old:Memory {id: link[0], org: $org})<-[:OF]-(first:Passage {ordinal: 0})
    MATCH (new:Memory {id: link[2], org: $org})<-[:OF]-(second:Passage {ordinal: 0})
    WHERE first.words = link[1] AND second.words = link[3] AND <<search/replacements/_allowed>>
    FILTER NOT EXISTS {
      MATCH (old)<-[:REPLACES]-(rival)
      WHERE <<search/replacements/_order of rival>> <= <<search/replacements/_order of new>>
    }
    CALL (old) { MATCH (old)<-[later:REPLACES]-() DELETE later }
    CREATE (new)-[:REPLACES]->(old)
    WITH old, new
    MATCH (old)<-[:OF]-(p)
    SET p.replaced_by = new.id
  }
}
UNWIND $compared AS row
MATCH (:Memory {id: row[0], org: $org})<-[:OF]-(p) WHERE p.queued = row[1]
REMOVE p.queued

// Takes the organization's write lock, and numbers the commit. Neo4j locks the node before it reads `seq`.
// `seq` has a node to itself: touching this node again later in the transaction deadlocks with the next writer in line.
MATCH (sequence:Sequence {org: $org})
SET sequence.seq = sequence.seq + 1
// It reads as null if the organization was deleted while this waited.
WITH sequence.seq AS seq WHERE seq IS NOT NULL
// With the number go the generations of vectors that each new passage must have, and the language of its terms.
LET turn = [seq, COLLECT {
  MATCH (store:Store {id: 'kith'})
  UNWIND [coalesce(store.generation, 0), CASE WHEN store.coming_required IS NOT NULL THEN store.coming END] AS number
  FILTER number IS NOT NULL
  RETURN number
}, coalesce(COLLECT { MATCH (organization:Organization {id: $org}) RETURN organization.stemming }[0], 'english')]

// The turns and notes of a conversation that have yet to be compared with others.
MATCH (:Conversation {id: $id, org: $org})<-[:SAID_IN|LEARNED_IN]-(memory:Memory)<-[:OF]-(p) WHERE p.queued IS NOT NULL
RETURN memory.id LIMIT $limit

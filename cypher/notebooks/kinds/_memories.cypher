// Adds the organization's notes and searchable turns to a union of its memories.
UNION ALL <<notebooks/kinds/_notes of memory>> RETURN memory
UNION ALL <<notebooks/kinds/_conversations of conversation>> MATCH (conversation)<-[:SAID_IN]-(memory:Memory) RETURN memory

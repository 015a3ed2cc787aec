// The next memories by id, with how many of their passages lack a generation's vector.
MATCH (memory:Memory) WHERE memory.id > $after
WITH memory ORDER BY memory.id LIMIT $most
RETURN {
  id: memory.id, org: memory.org, passages: COUNT { (memory)<-[:OF]-(:Passage) },
  lacking: COUNT { (memory)<-[:OF]-(p:Passage) WHERE p.embedding IS NULL }
}

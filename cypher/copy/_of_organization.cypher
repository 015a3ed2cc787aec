// Binds `n` to each of the organization's nodes of the kind `$kind`, touching no other organization's.
// An index holds only the nodes that have all of its properties, and is used only if the statement says so.
CALL () {
  WHEN $kind = 'Organization' THEN MATCH (n:Organization {id: $org}) RETURN n
  WHEN $kind = 'Sequence' THEN MATCH (n:Sequence {org: $org}) RETURN n
  WHEN $kind = 'Key' THEN MATCH (:Organization {id: $org})<-[:OPENS]-(n) RETURN n
  WHEN $kind = 'Agent' THEN MATCH (n:Agent {org: $org}) USING INDEX n:Agent(org, name) WHERE n.name IS NOT NULL RETURN n
  WHEN $kind = 'Line' THEN
    MATCH (agent:Agent {org: $org}) USING INDEX agent:Agent(org, name) WHERE agent.name IS NOT NULL
    MATCH (agent)-[:FOLLOWS]->(n) RETURN n
  WHEN $kind = 'Source' THEN
    MATCH (n:Source {org: $org}) USING INDEX n:Source(org, name) WHERE n.name IS NOT NULL RETURN n
  WHEN $kind = 'Identifier' THEN
    MATCH (n:Identifier {org: $org}) USING INDEX n:Identifier(org, key) WHERE n.key IS NOT NULL RETURN n
  WHEN $kind = 'Entity' THEN <<copy/_entities of n>> RETURN n
  WHEN $kind = 'Record' THEN <<copy/_entities of entity>> MATCH (entity)<-[:DESCRIBES]-(n) RETURN n
  WHEN $kind = 'Merge' THEN <<copy/_entities of entity>> MATCH (entity)<-[:ABSORBED]-(n) RETURN n
  WHEN $kind = 'Review' THEN
    MATCH (n:Review {org: $org}) USING INDEX n:Review(org, status, created_at, id)
    WHERE n.status IS NOT NULL AND n.created_at IS NOT NULL AND n.id IS NOT NULL RETURN n
  WHEN $kind = 'Contact' THEN
    MATCH (n:Contact {org: $org}) USING INDEX n:Contact(org, key) WHERE n.key IS NOT NULL RETURN n
  WHEN $kind = 'Entry' THEN <<copy/_entries of n>> RETURN n
  WHEN $kind = 'Note' THEN <<copy/_notes of n>> RETURN n
  WHEN $kind = 'Page' THEN <<copy/_pages of n>> RETURN n
  WHEN $kind = 'Revision' THEN <<copy/_entries of entry>> MATCH (entry)<-[:REVISION_OF]-(n) RETURN n
  WHEN $kind = 'PageRevision' THEN <<copy/_pages of page>> MATCH (page)<-[:REVISION_OF]-(n) RETURN n
  WHEN $kind = 'Passage' THEN
    CALL () {
      <<copy/_entries of memory>> RETURN memory
      UNION ALL <<copy/_notes of memory>> RETURN memory
      UNION ALL <<copy/_pages of memory>> RETURN memory
    }
    MATCH (memory)<-[:OF]-(n) RETURN n
  WHEN $kind = 'Conversation' THEN <<copy/_conversations of n>> RETURN n
  WHEN $kind = 'Turn' THEN <<copy/_conversations of conversation>> MATCH (conversation)<-[:SAID_IN]-(n) RETURN n
  WHEN $kind = 'Sheet' THEN
    MATCH (n:Sheet {org: $org}) USING INDEX n:Sheet(org, agent, last_learned_at, space)
    WHERE n.agent IS NOT NULL AND n.last_learned_at IS NOT NULL AND n.space IS NOT NULL RETURN n
  WHEN $kind = 'Space' THEN MATCH (n:Space {org: $org}) USING INDEX n:Space(org, id) WHERE n.id IS NOT NULL RETURN n
  WHEN $kind = 'AuditEvent' THEN
    MATCH (n:AuditEvent {org: $org}) USING INDEX n:AuditEvent(org, at, id)
    WHERE n.at IS NOT NULL AND n.id IS NOT NULL RETURN n
  WHEN $kind = 'Tombstone' THEN
    MATCH (n:Tombstone {org: $org}) USING INDEX n:Tombstone(org, at) WHERE n.at IS NOT NULL RETURN n
  WHEN $kind = 'Receipt' THEN
    MATCH (n:Receipt {org: $org}) USING INDEX n:Receipt(org, at) WHERE n.at IS NOT NULL RETURN n
  WHEN $kind = 'Change' THEN
    MATCH (n:Change {org: $org}) USING INDEX n:Change(org, seq) WHERE n.seq IS NOT NULL RETURN n
}

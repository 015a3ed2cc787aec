// What a write can change or add without naming it in the feed: the kinds that there are few of, the logs since a
// time, and, if a note was deleted or changed, the conversations that have been told not to note it again.
CALL () {
  MATCH (n:Organization {id: $org}) RETURN n
  UNION ALL MATCH (n:Sequence {org: $org}) RETURN n
  UNION ALL MATCH (:Organization {id: $org})<-[:OPENS]-(n) RETURN n
  UNION ALL MATCH (agent:Agent {org: $org}) WHERE agent.name IS NOT NULL
    UNWIND [agent] + [(agent)-[:FOLLOWS]->(line) | line] AS n RETURN n
  UNION ALL MATCH (n:Source {org: $org}) WHERE n.name IS NOT NULL RETURN n
  UNION ALL MATCH (n:AuditEvent {org: $org}) WHERE n.at >= $since AND n.id IS NOT NULL RETURN n
  UNION ALL MATCH (n:Tombstone {org: $org}) USING INDEX SEEK n:Tombstone(org, at) WHERE n.at >= $since RETURN n
  UNION ALL MATCH (n:Session {org: $org}) USING INDEX SEEK n:Session(org, at) WHERE n.at >= $since RETURN n
  UNION ALL MATCH (n:Veto {org: $org}) USING INDEX SEEK n:Veto(org, at) WHERE n.at >= $since RETURN n
  UNION ALL MATCH (n:Receipt {org: $org}) USING INDEX SEEK n:Receipt(org, at) WHERE n.at >= $since RETURN n
  UNION ALL UNWIND CASE WHEN $vetoed THEN [$org] ELSE [] END AS org
    MATCH (n:Conversation {org: org}) USING INDEX SEEK n:Conversation(org, agent, waiting)
    WHERE n.agent IS NOT NULL AND n.waiting IS NOT NULL AND size(n.vetoes) > 0 RETURN n
}
RETURN <<db/graph/_found>>

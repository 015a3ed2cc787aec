// Replaces entries' properties, in order. What each held before is copied to a revision, which stood until now.
UNWIND $rows AS row
CALL (row) {
  MATCH (entry:Memory {id: row.entry.id, org: $org})
  MERGE (agent:Agent {org: $org, name: row.entry.updated_by}) ON CREATE SET agent.created_at = row.entry.updated_at
  CREATE (revision:Revision)-[:REVISION_OF]->(entry)
  SET revision = properties(entry)
  SET revision += {
    revision_id: row.revision_id, reworded: row.reworded, until: row.entry.updated_at, ended_by: row.entry.updated_by,
    pii_terms: row.pii_terms
  }
  SET entry = row.entry
  CALL (entry) { MATCH (entry)<-[old:SUPERSEDES]-() DELETE old }
  MATCH (replacement:Memory {id: row.entry.replaced_by, org: $org})
  CREATE (replacement)-[:SUPERSEDES]->(entry)
}

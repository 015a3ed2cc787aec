// Stores pages, or replaces them. An agent comes into being here, at its first write.
CALL () { UNWIND $authors AS name MERGE (agent:Agent {org: $org, name: name}) ON CREATE SET agent.created_at = $now }
UNWIND $rows AS row
MERGE (page:Page {org: $org, folder: row.folder, key: row.key})
SET page:Memory, page += row

// Binds `agent` to the agent named `it.agent`, which comes into being at its first write.
MERGE (agent:Agent {org: $org, name: it.agent}) ON CREATE SET agent.created_at = $now

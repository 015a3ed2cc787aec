// The organization of this name, made if need be.
MERGE (organization:Organization {name: $name})
ON CREATE SET organization += {id: $id, org: $id, entities: 0, created_at: $now, session_secret: randomUUID()}
FOREACH (made IN CASE organization.id WHEN $id THEN [true] ELSE [] END | CREATE (:Sequence {org: $id, seq: 0}))
RETURN <<auth/organizations/_shape>>

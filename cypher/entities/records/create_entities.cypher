// Makes entities, and keeps the count of them that matching weighs a value's rarity by.
MATCH (organization:Organization {id: $org})
SET organization.entities = organization.entities + size($rows)
UNWIND $rows AS row
CREATE (:Entity {id: row.id, org: $org, kind: row.kind, user_ids: [], created_at: $now})

// Marks a merge as undone, and makes the absorbed entity one of its own again.
MATCH (organization:Organization {id: $org})
MATCH (merge:Merge {id: $merge.id, org: $org})-[:ABSORBED]->(:Entity)-[merged:MERGED_INTO]->()
SET merge.undone_at = $merge.undone_at, merge.undone_by = $merge.undone_by
SET organization.entities = organization.entities + 1
DELETE merged

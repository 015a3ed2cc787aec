// Keeps the counts from which matching judges whether a source lists organizations.
UNWIND $rows AS row
MERGE (source:Source {org: $org, name: row.name})
SET source += row {.id, .records, .organizations}

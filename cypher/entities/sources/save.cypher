// Stores what a source declares.
MERGE (source:Source {org: $org, name: $name})
SET source += $declared

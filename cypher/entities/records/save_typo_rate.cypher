// Keeps the counts from which matching judges how carelessly records are typed.
MATCH (organization:Organization {id: $org})
SET organization += $counts

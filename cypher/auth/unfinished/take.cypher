// Marks an organization's nodes as unfinished, or takes the mark over. Returns whether the organization exists.
MERGE (mark:Unfinished {id: $org})
SET mark += {name: $name, holder: $holder, touched_at: $now}
RETURN EXISTS { (:Organization {id: $org}) }

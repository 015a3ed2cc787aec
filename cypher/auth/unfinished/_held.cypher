// Binds `mark` if `$holder` still has it. It locks first, so that nobody takes it over until this commits.
MATCH (mark:Unfinished {id: $org})
SET mark.touched_at = $now
FILTER mark.holder = $holder

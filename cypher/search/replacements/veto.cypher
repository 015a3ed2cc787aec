// Keeps what has been stored so far from replacing a statement.
MERGE (veto:Veto {org: $org, id: $id})
SET veto.at = $now

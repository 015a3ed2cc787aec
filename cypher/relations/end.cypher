// Ends relations, and returns their ids.
UNWIND $ids AS id
MATCH (relation:Relation {id: id}) WHERE relation.org = $org
SET relation.valid_until = CASE WHEN $until < relation.valid_from THEN relation.valid_from ELSE $until END,
  relation.ended_at = $now, relation.ended_by = $by
RETURN id

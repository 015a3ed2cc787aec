// Opens the latest rejected item about two entities again, as a near miss, and returns its id.
MATCH (:Entity {id: $one_id, org: $org})<-[:CONCERNS]-(review:Review)-[:CONCERNS]->(:Entity {id: $other_id})
WHERE review.status = 'rejected'
WITH review ORDER BY review.decided_at DESC LIMIT 1
SET review += {status: 'open', kind: 'near_miss', merge_id: null, decided_at: null, decided_by: null}
RETURN review.id

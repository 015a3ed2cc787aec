// The statements, of every organization, that have yet to be compared with others, the newest first.
MATCH (p:Passage) WHERE p.queued > 0 AND EXISTS { (:Sequence {org: p.org}) }
WITH p.org AS org, p.owner AS id ORDER BY p.queued DESC LIMIT $limit
WHERE org IS NOT NULL AND id IS NOT NULL
RETURN [org, id]

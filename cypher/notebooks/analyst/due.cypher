// The lines, of every organization, whose notes wait to be sorted. One that is half imported or deleted has no lock.
MATCH (line:Line) USING INDEX SEEK line:Line(sort_at)
WHERE line.sort_at <= $now AND EXISTS { (:Sequence {org: line.org}) }
WITH line.org AS org, line.id AS id ORDER BY line.sort_at LIMIT $limit
WHERE org IS NOT NULL AND id IS NOT NULL
RETURN [org, id]

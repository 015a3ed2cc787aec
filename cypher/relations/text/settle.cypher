// Brings these entities' relations from text up to date, and returns the ids of those that change. One is unconfirmed once
// its entry is linked to a person or its subject. An employer or a manager ends where a later text names another, if that text is
// as well confirmed and all who read the first can read it.
UNWIND $ids AS id
MATCH (subject:Entity {id: id, org: $org})-[:SUBJECT_OF]->(old)-[:TAKEN_FROM]->(said)
LET confirmed = <<relations/_confirmed of old>> AND NOT EXISTS { (said)-[:ABOUT]->(subject) }
LET until = CASE WHEN old.ended_by IS NULL AND old.type IN ['works_at', 'reports_to'] THEN COLLECT {
  MATCH (subject)-[:SUBJECT_OF]->(new)-[:TAKEN_FROM]->(later)
  WHERE new.type = old.type AND NOT new.object_id IN [old.object_id, id] AND new.valid_from > old.valid_from
    AND coalesce(new.valid_until > new.valid_from, true)
    AND CASE WHEN later:Entry
      THEN later.status IN ['active', 'resolved']
        AND (NOT confirmed OR <<relations/_confirmed of new>> AND NOT EXISTS { (later)-[:ABOUT]->(subject) })
      ELSE <<search/replacements/_subject of later>> = <<search/replacements/_subject of said>> END
  RETURN new.valid_from ORDER BY new.valid_from LIMIT 1
}[0] ELSE old.valid_until END
WITH old, confirmed, until
WHERE confirmed <> old.confirmed OR coalesce(until <> old.valid_until, until IS NOT NULL OR old.valid_until IS NOT NULL)
SET old.confirmed = confirmed, old.valid_until = until,
  old.ended_at = CASE WHEN until IS NOT NULL THEN coalesce(old.ended_at, $now) END
RETURN old.id

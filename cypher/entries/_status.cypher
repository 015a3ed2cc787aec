// The status that `entry` reads as at $now. Only an intent's `lapses_at` is read, since no index holds it.
CASE WHEN entry.type <> 'intent' OR entry.status <> 'active' THEN entry.status WHEN entry.lapses_at <= $now THEN 'lapsed' ELSE 'active' END

// The status that `entry` reads as at $now.
CASE WHEN entry.status = 'active' AND entry.lapses_at <= $now THEN 'lapsed' ELSE entry.status END

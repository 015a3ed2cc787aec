// Whether `entry` is an intent that has neither ended nor lapsed.
(entry.type = 'intent' AND entry.status = 'active' AND entry.lapses_at > $now)

// `entry` (or a revision) as an Entry. Times travel as text, which the driver passes on many times faster.
entry {
  .*, pii_terms: null, status: <<entries/_status>>,
  occurred_at: toString(entry.occurred_at), created_at: toString(entry.created_at),
  updated_at: toString(entry.updated_at), lapses_at: toString(entry.lapses_at)
}

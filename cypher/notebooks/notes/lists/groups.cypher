// The readable notes that pass a filter, counted by day, agent, scope and lines.
<<notebooks/notes/lists/_filtered>>
WITH date(note.created_at) AS day, note.agent AS agent, note.scope AS scope,
  [line IN [note.line_id] + coalesce(note.other_line_ids, []) WHERE line IS NOT NULL] AS lines, count(*) AS count
WHERE day IS NOT NULL AND agent IS NOT NULL AND scope IS NOT NULL
RETURN [toString(day), agent, scope, lines, count]

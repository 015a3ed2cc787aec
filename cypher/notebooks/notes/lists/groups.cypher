// The readable notes that pass a filter, counted by day, agent, scope and line.
<<notebooks/notes/lists/_filtered>>
WITH date(note.created_at) AS day, note.agent AS agent, note.scope AS scope, note.line_id AS line, count(*) AS count
WHERE day IS NOT NULL AND agent IS NOT NULL AND scope IS NOT NULL
RETURN [toString(day), agent, scope, line, count]

// Continues a WHERE on `note`, and returns one page, newest first.
AND note.created_at <= $after_at AND (note.created_at < $after_at OR note.id < $after_id) // if $after_at
WITH note ORDER BY note.org DESC,
note.session_key DESC, // if $by_session_key
note.line_id DESC, // if $by_line_id
note.agent DESC, // if $by_agent
note.scope DESC, // if $by_scope
note.created_at DESC, note.id DESC LIMIT $limit
RETURN <<notebooks/notes/_shape>>

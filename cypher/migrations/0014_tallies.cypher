// The lines whose notes wait to be sorted, the notes that answer several lines, and each line's latest business note.
CREATE INDEX line_sorting IF NOT EXISTS FOR (n:Line) ON (n.sort_at);
CREATE INDEX produced_also IF NOT EXISTS FOR ()-[link:PRODUCED]-() ON (link.other_line_id);
CREATE INDEX note_open_line IF NOT EXISTS FOR (n:Note) ON (n.open_space, n.line_id, n.learned_at, n.id);

// `line` as a Line.
line {.*, created_at: toString(line.created_at), sort_at: toString(line.sort_at)}

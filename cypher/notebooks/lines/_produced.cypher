// Links `note` to each of the lines that `row` names, and has the counted ones sort it.
CALL (row, note) {
  UNWIND [row.line_id] + coalesce(row.other_line_ids, []) AS line_id
  MATCH (line:Line {id: line_id})
  WHERE NOT EXISTS { (note)<-[:PRODUCED]-(line) }
  CREATE (line)-[:PRODUCED {other_line_id: nullIf(line_id, row.line_id)}]->(note)
  FILTER line.answers IS NOT NULL
  SET line.sort_at = $now
}

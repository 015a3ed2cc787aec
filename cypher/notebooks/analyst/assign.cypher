// Puts notes under answers, and returns their ids. Only $moved overrules an answer, and words that changed get none.
MATCH (line:Line {id: $id, org: $org, sorting: $sorting})
UNWIND $rows AS row
MATCH (note:Memory {id: row.id})<-[produced:PRODUCED]-(line)
WHERE note.content = row.content AND ($moved OR coalesce(produced.sorting <> line.sorting, true))
SET produced += {answer: row.answer, sorting: line.sorting, moved: $moved}
RETURN note.id

// Carries the notes that somebody moved over to a line's next sorting, and returns their ids.
// $places has the new place of each answer that stays, by its old one.
MATCH (line:Line {id: $id, org: $org})-[produced:PRODUCED {moved: true, sorting: $sorting}]->(note)
LET answer = $places[toString(produced.answer)]
FILTER answer IS NOT NULL
SET produced += {answer: answer, sorting: line.sorting}
RETURN note.id

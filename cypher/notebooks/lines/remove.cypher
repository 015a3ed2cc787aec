// Deletes a line, with its question and answers. Its notes keep its words.
MATCH (line:Line {id: $id, org: $org})
DETACH DELETE line

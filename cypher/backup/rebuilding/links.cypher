// The type, ends and properties of these relationships.
UNWIND $ids AS id
MATCH (start)-[link]->(end) WHERE id(link) = id
RETURN [id, type(link), id(start), id(end), properties(link)]

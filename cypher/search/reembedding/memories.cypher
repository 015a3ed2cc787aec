// Where these memories are.
UNWIND $ids AS id
MATCH (n:Memory {id: id, org: $org})
RETURN <<db/graph/_found>>

// Who wrote each of these entries.
UNWIND $ids AS id
MATCH (entry:Memory {id: id, org: $org})
RETURN [id, entry.author]

// The pages with these ids.
UNWIND $ids AS id
MATCH (page:Memory:Page {id: id, org: $org})
USING INDEX SEEK page:Memory(id)
RETURN <<pages/_shape>>

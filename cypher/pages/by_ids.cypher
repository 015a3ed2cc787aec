// The pages with these ids.
UNWIND $ids AS id
MATCH (page:Memory:Page {id: id, org: $org})
USING INDEX page:Memory(id)
WITH <<pages/_shape>> AS row WHERE all(name IN keys(row) WHERE row[name] IS NOT NULL)
RETURN row

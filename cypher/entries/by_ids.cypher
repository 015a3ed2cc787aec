// The entries with these ids, whatever their status.
UNWIND $ids AS id
MATCH (entry:Memory:Entry {id: id, org: $org})
USING INDEX SEEK entry:Memory(id)
RETURN <<entries/_shape>>

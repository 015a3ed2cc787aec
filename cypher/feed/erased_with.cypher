// The ids that read as an entity when it was erased, if that was in the commit `$seq` or a later one.
MATCH (change:Change)
USING INDEX SEEK change:Change(org, seq)
WHERE change.org = $org AND change.seq >= $seq AND $id IN change.ids
WITH change.subjects AS subjects, change.actions AS actions, change.ids AS ids, change.marks AS marks
UNWIND range(0, size(ids) - 1) AS place
FILTER ids[place] = $id AND subjects[place] = 'entity' AND actions[place] = 'deleted'
RETURN split(marks[place], ' ') LIMIT 1

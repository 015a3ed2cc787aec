// What changed from a position up to the commit `$last`, in order, and the last commit that was pruned.
// That is read afterwards and written beforehand, so a read that races the pruning knows of it.
CALL () {
  MATCH (change:Change)
  USING INDEX SEEK change:Change(org, seq)
  WHERE change.org = $org AND $seq <= change.seq <= $last
  WITH change ORDER BY change.org, change.seq
  WITH change.seq AS seq, change.at AS at, change.subjects AS subjects, change.actions AS actions, change.ids AS ids,
    change.marks AS marks
  UNWIND range(CASE seq WHEN $seq THEN $place ELSE 0 END, size(ids) - 1) AS place
  FILTER subjects[place] IN $subjects
  WITH {
    seq: seq, place: place, at: toString(at), subject: subjects[place], action: actions[place], id: ids[place],
    marks: split(coalesce(marks[place], ''), ' ')
  } AS row LIMIT $limit
  RETURN collect(row) AS rows
}
MATCH (organization:Organization {id: $org})
RETURN [rows, coalesce(organization.pruned, 0)]

// Adds this commit to the change feed. The four lists run in parallel.
CREATE (:Change {org: $org, seq: $seq, at: datetime($at), subjects: $subjects, actions: $actions, ids: $ids, marks: $marks})

// Whether `p` is in the scope. An index's answer is checked again, since a write may have changed the node meanwhile.
p.org = $org AND <<search/_indexed>>
AND all(mark IN $marks WHERE mark IN p.marks) // if $marks
AND <<search/_linked>>

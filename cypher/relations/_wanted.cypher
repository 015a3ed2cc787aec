// Whether `it` is readable and fits a filter. One whose two ends have been merged is kept only for the undo.
it.subject_id <> it.object_id
AND it.type IN $types // if $types
AND it.valid_from <= $at AND coalesce(it.valid_until > $at, true) // if $at
AND <<relations/_readable>>

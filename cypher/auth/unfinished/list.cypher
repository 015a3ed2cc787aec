// The unfinished organizations of one name, or those whose holder has done nothing since a time.
MATCH (mark:Unfinished)
WHERE mark.name = $name // if $name
WITH mark.holder AS holder, max(mark.touched_at) AS touched_at, collect([mark.id, mark.name]) AS marks
WHERE touched_at < $before // if $before
UNWIND marks AS mark
RETURN mark

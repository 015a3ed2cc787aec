// Commits a change to the scrub's own mark, which also leaves a scrub due if this one fails.
MERGE (mark:ScrubDue {id: 'scrub'})
SET mark.stamp = randomUUID()
RETURN id(mark)

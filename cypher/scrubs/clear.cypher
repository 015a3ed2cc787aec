// Removes every mark, from a new store that never held what was forgotten.
MATCH (mark:ScrubDue)
DELETE mark

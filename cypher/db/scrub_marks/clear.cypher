// Readies a new store, which never held what was forgotten, to take the old one's place.
CALL () { MATCH (mark:ScrubDue) DELETE mark }
// An import or a deletion that slept through the scrub knows its nodes by places that are now other nodes'.
MATCH (work:Unfinished)
SET work.holder = 'scrub'

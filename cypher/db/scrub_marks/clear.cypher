// Readies a new store to take the old one's place. It never held what was forgotten before these marks were read.
CALL () {
  UNWIND $marks AS earlier
  MATCH (mark:ScrubDue {id: earlier[0]}) WHERE coalesce(mark.stamp, '') = earlier[1]
  DELETE mark
}
// An import or a deletion that slept through the scrub knows its nodes by places that are now other nodes'.
MATCH (work:Unfinished)
SET work.holder = 'scrub'

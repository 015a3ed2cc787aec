// Which of these tombstones stand. Those in $lifted stop doing so, and stay for an export that is catching up.
UNWIND $ids AS id
MATCH (tombstone:Tombstone {id: id}) WHERE NOT tombstone.lifted
CALL (tombstone) { FILTER tombstone.id IN $lifted SET tombstone.lifted = true, tombstone.at = $now }
FILTER NOT id IN $lifted
RETURN id

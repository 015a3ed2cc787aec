// The next free position in each session that has entries.
UNWIND $session_ids AS session_id
CALL (session_id) {
  MATCH (entry:Entry {org: $org, session_id: session_id})
  WHERE entry.position >= 0
  RETURN entry.position AS last ORDER BY entry.org DESC, entry.session_id DESC, entry.position DESC LIMIT 1
}
RETURN [session_id, last + 1]

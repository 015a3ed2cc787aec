// Adds to what a session has been sent, and says which conversation has its latest turns.
MERGE (session:Session {org: $org, id: $id})
SET session.increments = $only_new AND session.digests IS NOT NULL
SET session.digests = right(coalesce(session.digests, '') + $digests, $longest),
  session.conversation_id = $conversation_id, session.at = $now

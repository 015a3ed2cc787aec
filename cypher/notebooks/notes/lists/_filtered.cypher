// Binds `note` to each readable note that passes a NoteFilter, starting from the contact or from the index chosen.
UNWIND $contact_ids AS id MATCH (:Contact {id: id})<-[:ABOUT]-(note:Note) WITH DISTINCT note // if $contact_ids
MATCH (:Line {id: $line_id, org: $org}) // if $line_id
UNWIND $ids AS id MATCH (note:Memory {id: id}) USING INDEX SEEK note:Memory(id) // if $by_ids
MATCH ()-[also:PRODUCED {other_line_id: $line_id}]->(note) // if $by_other_line
USING INDEX SEEK also:PRODUCED(other_line_id) // if $by_other_line
MATCH (note:Note)
USING INDEX SEEK note:Note(org, created_at, id) // if $by_time
USING INDEX SEEK note:Note(org, session_key, created_at, id) // if $by_session_key
USING INDEX SEEK note:Note(org, line_id, created_at, id) // if $by_line_id
USING INDEX SEEK note:Note(org, agent, created_at, id) // if $by_agent
USING INDEX SEEK note:Note(org, scope, created_at, id) // if $by_scope
WHERE note.created_at IS NOT NULL AND note.id IS NOT NULL AND <<notebooks/_readable of note>>
AND note.line_id = $line_id // if $by_line_id
AND $line_id IN [note.line_id] + coalesce(note.other_line_ids, []) // if $line_id // unless $by_line_id
AND note.id IN $ids // if $ids // unless $by_ids
AND note.agent = $agent // if $agent
AND note.scope = $scope // if $scope
AND note.session_key = $session_key // if $session_key

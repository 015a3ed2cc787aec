// Binds `note` to each readable note that passes a NoteFilter.
MATCH (:Contact {id: $contact_id})<-[:ABOUT]-(note:Note) // if $contact_id
MATCH (:Line {id: $line_id})-[:PRODUCED]->(note:Note) // if $line_id
MATCH (note:Note)
WHERE note.created_at IS NOT NULL AND note.id IS NOT NULL AND <<notebooks/_readable of note>>
AND note.agent = $agent // if $agent
AND note.scope = $scope // if $scope
AND note.session_key = $session_key // if $session_key

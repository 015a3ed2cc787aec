// Changes the old words that conversations keep of corrected notes.
UNWIND $rows AS row
MATCH (:Conversation {id: row.conversation_id, org: $org})-[reread:REREAD]->(note) WHERE note.id = row.note_id
SET reread += row {.words, .pii_terms}

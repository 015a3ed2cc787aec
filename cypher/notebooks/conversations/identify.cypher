// Moves a conversation to another contact, and adds that person's notes to what it reread.
LET row = $row
<<notebooks/notes/_to_reread>>
MATCH (conversation:Conversation {id: row.id, org: $org})
LET first = $bound, added = [note IN reread WHERE note.space = person]
SET conversation += row
CALL (conversation) { MATCH (conversation)-[old:WITH]->() DELETE old }
CALL (row, conversation) { <<notebooks/contacts/_attach of row>> CREATE (conversation)-[:WITH]->(contact) }
<<notebooks/conversations/_reread of added>>

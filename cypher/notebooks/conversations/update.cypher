// Stores changed conversations.
UNWIND $rows AS row
MATCH (conversation:Conversation {id: row.id, org: $org})
SET conversation += row

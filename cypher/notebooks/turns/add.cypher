// Appends turns to a conversation.
MATCH (conversation:Conversation {id: $id, org: $org})
UNWIND $turns AS row
CREATE (turn:Turn)-[:SAID_IN]->(conversation)
SET turn = row
FILTER row.searchable
SET turn:Memory

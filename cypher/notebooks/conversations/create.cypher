// Stores a new conversation, and what it rereads.
LET row = $row, first = 0
<<notebooks/notes/_to_reread>>
<<notebooks/agents/_ensure of row>>
CREATE (agent)-[:HELD]->(conversation:Conversation)
SET conversation = row
CALL (row, conversation) { <<notebooks/contacts/_attach of row>> CREATE (conversation)-[:WITH]->(contact) }
<<notebooks/conversations/_reread of reread>>

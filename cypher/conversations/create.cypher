// Stores a new conversation, and what it rereads.
LET row = $row, first = 0
<<notes/_to_reread>>
<<agents/_ensure of row>>
CREATE (agent)-[:HELD]->(conversation:Conversation)
SET conversation = row
CALL (row, conversation) { <<contacts/_attach of row>> CREATE (conversation)-[:WITH]->(contact) }
<<conversations/_reread of reread>>

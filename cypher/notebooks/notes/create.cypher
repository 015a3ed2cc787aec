// Stores new notes, with their edges.
UNWIND $notes AS row
CALL (row) {
  <<notebooks/agents/_ensure of row>>
  CREATE (agent)-[:NOTED]->(note:Memory:Note)
  SET note = row
  CALL (row, note) { <<notebooks/contacts/_attach of row>> CREATE (note)-[:ABOUT]->(contact) }
  <<notebooks/lines/_produced>>
  MATCH (conversation:Conversation {id: row.conversation_id})
  CREATE (note)-[:LEARNED_IN]->(conversation)
}

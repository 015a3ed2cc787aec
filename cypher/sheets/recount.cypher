// Sums up again what agents have noted on contacts: one sheet for each audience that has notes, and no other.
UNWIND keys($sheets) AS space
MATCH (contact:Contact {id: $sheets[space].contact_id})
CALL (space, contact) {
  LET sums = COLLECT {
    MATCH (contact)<-[:ABOUT]-(note) WHERE note.space = space
    WITH note.audience AS audience, count(*) AS count, sum(note.redactions) AS redactions, max(note.learned_at) AS last
    RETURN {audience: audience, note_count: count, redactions: redactions, last_learned_at: last}
  }
  CALL (space, contact, sums) {
    MATCH (contact)<-[:ON]-(sheet) WHERE sheet.space = space AND none(sum IN sums WHERE sum.audience = sheet.audience)
    DETACH DELETE sheet
  }
  UNWIND sums AS sum
  MERGE (sheet:Sheet {space: space, audience: sum.audience})
  ON CREATE SET sheet.org = $org, sheet.agent = $sheets[space].agent, sheet.contact_key = contact.key
  SET sheet += sum
  MERGE (sheet)-[:ON]->(contact)
}

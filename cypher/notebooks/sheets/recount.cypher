// Sums up again what agents have noted on contacts: one sheet for each audience that has notes, and no other.
// A sheet expires with the last of its notes, and lists when each does, so that reads need not wait for the sweep.
UNWIND keys($sheets) AS space
MATCH (contact:Contact {id: $sheets[space].contact_id})
CALL (space, contact) {
  LET sums = COLLECT {
    MATCH (contact)<-[:ABOUT]-(note) WHERE note.space = space
    WITH note.audience AS audience, count(*) AS count, sum(note.redactions) AS redactions, max(note.learned_at) AS last,
      max(note.expires_at) AS last_expiry, collect(CASE WHEN note.expires_at IS NOT NULL THEN note END) AS expiring
    RETURN {
      audience: audience, note_count: count, redactions: redactions, last_learned_at: last,
      expires_at: CASE size(expiring) WHEN count THEN last_expiry END,
      expiries: [each IN expiring | each.expires_at], expiring_redactions: [each IN expiring | each.redactions]
    }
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

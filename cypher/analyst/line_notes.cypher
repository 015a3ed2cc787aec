// What a line has produced, newest first, and how often each note was reread.
WITH
  'demo' AS organization, // the organization's name
  'heard about' AS words // part of the line's text, in any case
MATCH (org:Organization {name: organization})
MATCH (line:Line {org: org.id})-[:PRODUCED]->(note:Note)
WHERE toLower(line.text) CONTAINS toLower(words)
RETURN note.content AS noted, line.text AS line, line.agent AS agent, note.contact_key AS contact,
  toString(note.learned_at) AS learned, COUNT { (note)<-[:REREAD]-() } AS rereads
ORDER BY note.learned_at DESC LIMIT 200

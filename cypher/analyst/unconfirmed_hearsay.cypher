// Business notes taken from callers' words that nobody has confirmed, most reread first.
WITH
  'demo' AS organization // the organization's name
MATCH (org:Organization {name: organization})
MATCH (note:Note {org: org.id, hearsay: true})
RETURN note.content AS noted, note.agent AS agent, note.line_text AS line, COUNT { (note)<-[:REREAD]-() } AS rereads
ORDER BY rereads DESC LIMIT 200

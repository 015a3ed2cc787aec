// Business notes taken from callers' words that nobody has confirmed, latest first.
WITH
  'demo' AS organization // the organization's name
MATCH (org:Organization {name: organization})
MATCH (note:Note {org: org.id, hearsay: true})
RETURN note.content AS noted, note.agent AS agent, note.line_text AS line, note.learned_at AS said
ORDER BY said DESC LIMIT 200

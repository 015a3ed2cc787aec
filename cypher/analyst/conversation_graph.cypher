// A drawing of a conversation: who held it and with whom, its turns, what it reread and what was noted from it.
WITH
  'demo' AS organization, // the organization's name
  'call-1002' AS session // its session key
MATCH (org:Organization {name: organization})
MATCH path = (:Conversation {org: org.id, session_key: session})--()<-[:PRODUCED]-{0,1}()
RETURN path LIMIT 300

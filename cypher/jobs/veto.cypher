// Marks an agent's conversations that are yet to be noticed (with one contact, or with anyone) not to note something.
MATCH (conversation:Conversation {org: $org, agent: $agent, waiting: true})
WHERE conversation.turn_count > 0
AND (conversation.contact_key = $contact_key OR NOT conversation.identified) // if $contact_key
SET conversation.vetoes = conversation.vetoes + [mark IN $marks WHERE NOT mark IN conversation.vetoes]

// Marks an agent's conversations that are yet to be noticed (with one contact, or with anyone) not to note something
// from the turns that they have so far.
MATCH (conversation:Conversation {org: $org, agent: $agent, waiting: true})
WHERE conversation.turn_count > 0
AND (conversation.contact_key = $contact_key OR NOT conversation.identified) // if $contact_key
LET vetoes = [mark IN $marks | mark + ':' + toString(conversation.turn_count)]
SET conversation.vetoes = conversation.vetoes + [veto IN vetoes WHERE NOT veto IN conversation.vetoes]

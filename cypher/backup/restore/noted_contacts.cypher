// The spaces of the notes about these contacts, as recounting sheets takes them.
UNWIND $places AS place
MATCH (contact) WHERE elementId(contact) = place
MATCH (contact)<-[:ABOUT]-(note)
RETURN DISTINCT [note.space, {agent: note.agent, contact_id: contact.id}]

// Deletes those of these contacts that nothing is kept under.
UNWIND $ids AS id
MATCH (contact:Contact {id: id, org: $org})
WHERE NOT (contact)--()
DELETE contact

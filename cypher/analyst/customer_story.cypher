// One customer's whole story, oldest first: their records, the entries about them, their conversations and notes.
WITH
  'demo' AS organization, // the organization's name
  'Maya Okafor' AS customer // part of their name, in any case, or their entity id
MATCH (org:Organization {name: organization})
MATCH (entity:Entity {org: org.id})
WHERE toLower(entity.label) CONTAINS toLower(customer) OR entity.id = customer
// No edge joins an entity to its contacts: they share a phone number, an email address or a user id.
WITH org, entity, [(entity)-[:HAS]->(identifier) | identifier.key] AS held
WITH entity, COLLECT {
  MATCH (contact:Contact {org: org.id})
  WHERE 'phone:' + contact.key IN held OR 'email:' + contact.key IN held
    OR contact.key IN [id IN entity.user_ids | 'user:' + id]
  RETURN contact
} AS contacts
CALL (entity, contacts) {
  MATCH (entity)<-[:DESCRIBES]-(record:Record)
  RETURN record.created_at AS at, 'record' AS kind, record.source_name AS source, record.data AS what
  UNION ALL
  MATCH (entity)<-[:ABOUT]-(entry:Entry)
  RETURN entry.occurred_at AS at, entry.type AS kind, entry.author AS source, entry.title AS what
  UNION ALL
  UNWIND contacts AS contact
  MATCH (contact)<-[:WITH]-(held:Conversation)
  RETURN held.started_at AS at, 'conversation' AS kind, held.agent AS source, held.turn_count + ' turns' AS what
  UNION ALL
  UNWIND contacts AS contact
  MATCH (contact)<-[:ABOUT]-(note:Note)
  RETURN note.learned_at AS at, 'note' AS kind, note.agent AS source, note.content AS what
}
RETURN kind, entity.label AS customer, toString(at) AS time, source, what
ORDER BY customer, at LIMIT 1000

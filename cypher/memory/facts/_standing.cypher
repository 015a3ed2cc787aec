// Binds `fact` to each readable statement about the entity $id, or under its contacts, that none has replaced: facts
// and preferences, notes, and any other entry or turn that replaces something.
CALL () {
  MATCH (:Entity {id: $id, org: $org})<-[:ABOUT]-(fact)
  WHERE (fact.type IN ['fact', 'preference'] OR EXISTS { (fact)-[:REPLACES|SUPERSEDES]->() })
    AND fact.status <> 'archived'
  RETURN fact
  UNION ALL
  UNWIND $contact_ids AS id
  MATCH (:Contact {id: id})<-[:ABOUT]-(fact)
  WHERE fact.scope = 'per_contact' AND NOT coalesce(fact.set_aside, false) AND <<notebooks/_readable of fact>>
  RETURN fact
  UNION ALL
  UNWIND $contact_ids AS id
  MATCH (contact:Contact {id: id})<-[:WITH]-()<-[:SAID_IN]-(fact)
  WHERE EXISTS { (fact)-[:REPLACES]->() } AND fact.contact_key = contact.key AND <<notebooks/_readable of fact>>
  RETURN fact
}
FILTER NOT EXISTS {
  MATCH (fact)<-[:REPLACES|SUPERSEDES]-(new)
  WHERE (new.status <> 'archived' AND EXISTS { (new)-[:ABOUT]->({id: $id}) }) OR (<<notebooks/_readable of new>>)
}

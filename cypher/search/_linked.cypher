// Whether the entities that `p` is linked to fit the scope. Whoever has a user id counts as a person.
true
AND any(id IN p.entities WHERE id IN $entities) // if $entities
AND none(id IN p.entities WHERE EXISTS { // if $nobodys
  MATCH (linked:Entity {id: id}) WHERE linked.kind = 'person' OR size(linked.user_ids) > 0 // if $nobodys
}) // if $nobodys
AND any(id IN p.entities WHERE EXISTS { // if $employer
  MATCH (:Entity {id: id})-[:SUBJECT_OF]->(job) WHERE job.object_id = $employer AND // if $employer
  <<relations/_employment of job>>
}) // if $employer

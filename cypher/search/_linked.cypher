// Whether the entities that `p` is linked to fit the scope.
true
AND any(id IN p.entities WHERE id IN $entities) // if $entities
AND none(id IN [p.owner] WHERE EXISTS { MATCH (whole:Memory {id: id}) WHERE <<entries/_personal of whole>> }) // if $nobodys
AND any(id IN p.entities WHERE EXISTS { // if $employer
  MATCH (:Entity {id: id})-[:SUBJECT_OF]->(job) WHERE job.object_id = $employer AND // if $employer
  <<relations/_employment of job>>
}) // if $employer

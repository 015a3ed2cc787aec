// Every relation of these entities.
UNWIND $ids AS id
MATCH (:Entity {id: id, org: $org})-[:SUBJECT_OF|OBJECT]-(relation) // unless $as_subject
MATCH (:Entity {id: id, org: $org})-[:SUBJECT_OF]->(relation) // if $as_subject
WITH DISTINCT relation
RETURN <<relations/_shape of relation>>

// Moves the ends that were named through the records or ids in $leaving, and returns their relations' ids.
MATCH (:Entity {id: $source_id, org: $org})-[:SUBJECT_OF|OBJECT]-(relation)
WITH DISTINCT relation
LET subject_goes = relation.subject_id = $source_id AND $leaving[relation.subject_via] IS NOT NULL,
  object_goes = relation.object_id = $source_id AND $leaving[relation.object_via] IS NOT NULL
FILTER subject_goes OR object_goes
SET relation.subject_id = CASE WHEN subject_goes THEN $target_id ELSE relation.subject_id END,
  relation.object_id = CASE WHEN object_goes THEN $target_id ELSE relation.object_id END
WITH relation
<<relations/_repoint>>
RETURN relation.id

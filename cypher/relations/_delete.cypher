// Deletes `relation`. It returns its id, with the marks by which the change feed knows who may hear of that.
LET told = [relation.id, [relation.origin, relation.subject_id, relation.object_id]
  + [(relation)-[:TAKEN_FROM]->(:!Entry) | 'conversation']]
DETACH DELETE relation
RETURN told

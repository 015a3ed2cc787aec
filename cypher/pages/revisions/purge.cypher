// Deletes these pages' revisions, and counts them.
UNWIND $ids AS id
MATCH (:Memory {id: id, org: $org})<-[:REVISION_OF]-(revision:PageRevision)
FILTER revision.revision_id IN $only // if $only
DETACH DELETE revision
RETURN count(*)

// Leaves of an entry's revisions only who changed its status, and when: the rest is copied from its shell.
MATCH (:Memory {id: $shell.id, org: $org})<-[:REVISION_OF]-(revision:Revision)
FILTER revision.revision_id IN $only // if $only
WITH revision, revision {.revision_id, .until, .ended_by, .status, .updated_at, .updated_by, reworded: false} AS kept
SET revision = $shell
SET revision += kept

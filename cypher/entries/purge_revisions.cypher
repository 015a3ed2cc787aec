// Leaves of an entry's revisions only who changed its status, and when: the rest is copied from the purged shell.
MATCH (entry:Memory {id: $id, org: $org})<-[:REVISION_OF]-(revision:Revision)
WITH entry, revision, revision {.revision_id, .until, .ended_by, .status, .updated_at, .updated_by, reworded: false} AS kept
SET revision = properties(entry)
SET revision += kept

// Each page's revisions, newest first.
UNWIND $ids AS id
RETURN [id, COLLECT {
  MATCH (:Memory {id: id, org: $org})<-[:REVISION_OF]-(revision:PageRevision)
  WHERE revision.version < $below // if $below
  WITH revision ORDER BY revision.version DESC LIMIT $limit
  RETURN revision {.*, pii_terms: null, updated_at: toString(revision.updated_at), until: toString(revision.until)}
}]

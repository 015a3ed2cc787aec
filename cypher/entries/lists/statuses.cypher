// The status of every version of each entry, oldest first, with who made that version and when.
UNWIND $ids AS id
MATCH (entry:Memory {id: id, org: $org})
LET revisions = COLLECT {
  MATCH (entry)<-[:REVISION_OF]-(revision:Revision) RETURN revision ORDER BY revision.until, revision.revision_id
}
RETURN [id, [version IN revisions + entry | {status: version.status, by: version.updated_by, at: toString(version.updated_at)}]]

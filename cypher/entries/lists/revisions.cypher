// One page of each entry's earlier wordings, newest first.
UNWIND $ids AS id
RETURN [id, COLLECT {
  MATCH (:Memory {id: id, org: $org})<-[:REVISION_OF]-(entry:Revision {reworded: true})
  WHERE entry.until < $after_at OR (entry.until = $after_at AND entry.revision_id < $after_id) // if $after_at
  WITH entry ORDER BY entry.until DESC, entry.revision_id DESC LIMIT $limit
  RETURN {
    id: entry.revision_id, replaced_at: toString(entry.until), replaced_by: entry.ended_by, entry: <<entries/_shape>>
  }
}]

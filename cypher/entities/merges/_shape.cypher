// `merge` as a Merge.
merge {
  .id, .kept_id, .absorbed_id, .merged_by, .confidence, .reasons, .undone_by,
  created_at: toString(merge.created_at), undone_at: toString(merge.undone_at)
}

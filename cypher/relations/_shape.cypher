// `it` as a Relation.
it {
  .id, .type, .subject_id, .object_id, .subject_via, .object_via, .origin, .stated_by, .role, .record_id,
  .memory_id, .quotation, .ended_by, created_at: toString(it.created_at), valid_from: toString(it.valid_from),
  confirmed: <<relations/_confirmed>>,
  valid_until: toString(it.valid_until), ended_at: toString(it.ended_at)
}

// `record`, which describes `entity`, as a Record.
record {
  .id, .source_name, .external_id, .data, .profile, .confidence, .reasons, entity_id: entity.id,
  former: record.former IS NOT NULL, created_at: toString(record.created_at), updated_at: toString(record.updated_at)
}

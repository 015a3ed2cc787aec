// `entity` as an Entity.
entity {.id, .kind, .type, .label, .user_ids, created_at: toString(entity.created_at)}

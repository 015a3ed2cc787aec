// `entity` as an Entity.
entity {.id, .kind, .label, .user_ids, created_at: toString(entity.created_at)}

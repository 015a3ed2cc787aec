// `key` as a Key.
key {
  .id, .name, .hint, .permissions, .agent, .audiences,
  created_at: toString(key.created_at), expires_at: toString(key.expires_at), revoked_at: toString(key.revoked_at)
}

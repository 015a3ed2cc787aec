// Some of an organization's notes that have expired.
MATCH (organization:Organization {id: $org})
CALL (organization) {
  <<notebooks/retention/_old_notes>> LIMIT $limit
  UNION
  MATCH (note:Note) USING INDEX SEEK note:Note(expires_at) WHERE note.expires_at <= $now AND note.org = $org
  RETURN note LIMIT $limit
}
RETURN <<notebooks/notes/_shape>>

// The organizations that have something to delete.
LET expiring = COLLECT { MATCH (note:Note) WHERE note.expires_at <= $now RETURN DISTINCT note.org }
MATCH (organization:Organization)
FILTER organization.id IN expiring
  OR EXISTS { <<notebooks/retention/_old_notes>> }
  OR EXISTS { <<notebooks/retention/_old_transcripts>> RETURN conversation }
RETURN <<auth/organizations/_shape>>

// Binds `conversation` to each of `organization`'s whose transcript is older than its retention period.
// With no period it is a thousand years, since a duration cannot be null.
MATCH (conversation:Conversation {org: organization.id})
USING INDEX SEEK conversation:Conversation(org, transcript_since)
WHERE conversation.transcript_since <= $now - duration({seconds: coalesce(organization.transcript_days, 365000) * 86400})

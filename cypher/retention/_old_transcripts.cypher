// Binds `conversation` to each of `organization`'s whose transcript is older than its retention period.
FILTER organization.transcript_days IS NOT NULL
MATCH (conversation:Conversation {org: organization.id})
USING INDEX conversation:Conversation(org, transcript_since)
WHERE conversation.transcript_since <= $now - duration({seconds: organization.transcript_days * 86400})

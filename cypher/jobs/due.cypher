// The conversations, of every organization, that a worker should take.
MATCH (conversation:Conversation)
WHERE conversation.due_at <= $now
WITH conversation.org AS org, conversation.id AS id ORDER BY conversation.due_at LIMIT $limit
WHERE org IS NOT NULL AND id IS NOT NULL
RETURN [org, id]

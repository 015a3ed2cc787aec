// The conversations, of every organization, that a worker should take. One that is half imported or deleted has no lock.
MATCH (conversation:Conversation) USING INDEX SEEK conversation:Conversation(due_at)
WHERE conversation.due_at <= $now AND EXISTS { (:Sequence {org: conversation.org}) }
WITH conversation.org AS org, conversation.id AS id ORDER BY conversation.due_at LIMIT $limit
WHERE org IS NOT NULL AND id IS NOT NULL
RETURN [org, id]

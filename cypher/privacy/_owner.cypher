// The label and key of what the node `it` is, or is a part of.
CASE
  WHEN it:Turn THEN ['Conversation', it.conversation_id]
  WHEN it:Memory|Revision|PageRevision THEN ['Memory', it.id]
  ELSE [labels(it)[0], it.id]
END

// One page of readable conversations, newest first.
<<notebooks/conversations/_filtered>>
AND conversation.started_at <= $after_at AND (conversation.started_at < $after_at OR conversation.id < $after_id) // if $after_at
WITH conversation ORDER BY conversation.org DESC,
conversation.noticing DESC, // if $by_noticing
conversation.agent DESC, // if $by_agent
conversation.started_at DESC, conversation.id DESC LIMIT $limit
RETURN <<notebooks/conversations/_shape>>

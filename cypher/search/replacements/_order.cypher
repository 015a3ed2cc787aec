// Sorts statements by when they were made, and then by the order in which they were written.
[<<search/replacements/_made of it>>, CASE WHEN it:Turn THEN it.conversation_id ELSE it.id END, coalesce(it.position, 0)]

// `conversation` as a Conversation.
conversation {
  .*, started_at: toString(conversation.started_at), ended_at: toString(conversation.ended_at),
  due_at: toString(conversation.due_at), occurred_at: toString(conversation.occurred_at), transcript_since: null
}

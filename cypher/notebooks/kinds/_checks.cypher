// What must hold between each kind and others, as branches of `backup/checks/relations`.
WHEN $kind = 'Contact' THEN {
  LET sums = COLLECT {
    MATCH (n)<-[:ABOUT]-(note)
    WITH note.space AS space, note.audience AS audience, count(*) AS count, sum(note.redactions) AS redactions,
      max(note.learned_at) AS last
    RETURN [space, audience, count, redactions, last] ORDER BY space, audience
  }
  LET sheets = COLLECT {
    MATCH (n)<-[:ON]-(sheet)
    RETURN [sheet.space, sheet.audience, sheet.note_count, sheet.redactions, sheet.last_learned_at]
    ORDER BY sheet.space, sheet.audience
  }
  RETURN [
    [NOT (n)<-[:ABOUT|WITH]-(), 'is kept with no note or conversation'],
    [NOT coalesce(sums = sheets, false), 'has sheets that disagree with its notes']
  ] AS tests
}
WHEN $kind = 'Conversation' THEN RETURN [
  [
    COUNT { (n)<-[:SAID_IN]-() } <> CASE WHEN n.transcript_expired THEN 0 ELSE n.turn_count END,
    'miscounts its turns'
  ],
  [
    // A note that has expired is read by nobody, and no longer follows its conversation.
    EXISTS {
      MATCH (n)<-[:LEARNED_IN]-(note)
      WHERE (note.scope <> 'agent_global' OR note.unconfirmed) AND note.audience <> n.audience AND coalesce(note.expires_at > $now, true)
    },
    'has notes with another audience'
  ],
  [
    EXISTS {
      MATCH (n)<-[:SAID_IN]-(turn)
      LET person = CASE WHEN n.identified AND NOT coalesce(n.set_aside, false) THEN n.contact_key ELSE '' END
      FILTER turn:Memory <> (coalesce(n.searchable, false) AND NOT coalesce(turn.withdrawn, false))
        OR (turn:Memory AND [turn.agent, turn.audience, coalesce(turn.contact_key, '')] <> [n.agent, n.audience, person])
    },
    'has turns that are not searched as it says'
  ]
] AS tests

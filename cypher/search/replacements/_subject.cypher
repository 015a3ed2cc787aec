// Whom the memory `it` makes a statement about, and who may read it. Null unless it is a statement: a person's own
// turn, a note that is reread, or a short, active entry about one entity.
CASE
  WHEN it:Turn AND it.speaker = 'contact' AND it.searchable
    THEN [it.agent, it.audience, coalesce(it.contact_key, it.conversation_id)]
  WHEN it:Note AND NOT coalesce(it.set_aside, false) AND (it.scope <> 'agent_global' OR it.open_space IS NOT NULL)
    THEN [it.space, it.audience]
  WHEN it:Entry AND COUNT { (it)-[:ABOUT]->() } = 1 AND it.status = 'active' AND it.type <> 'intent'
    AND size(coalesce(it.content, '')) <= 2000
    THEN [coalesce(it.project, '')] + [(it)-[:ABOUT]->(entity) | entity.id]
END

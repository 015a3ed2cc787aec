// Returns the readable sheets of `space` as one Sheet, or no row if there are none.
CALL (space) {
  MATCH (part:Sheet {space: space})
  USING INDEX SEEK part:Sheet(space, audience)
  WHERE <<notebooks/_readable of part>>
  LET expiries = coalesce(part.expiries, []), theirs = part.expiring_redactions
  LET expired = [place IN range(0, size(expiries) - 1) WHERE expiries[place] <= $alive_at | coalesce(theirs[place], 0)]
  WITH part.agent AS agent, part.contact_key AS contact_key, sum(part.note_count - size(expired)) AS note_count,
    sum(reduce(kept = part.redactions, gone IN expired | kept - gone)) AS redactions, max(part.last_learned_at) AS last
  WHERE agent IS NOT NULL AND contact_key IS NOT NULL AND last IS NOT NULL
  RETURN {
    space: space, agent: agent, contact_key: contact_key, note_count: note_count, redactions: redactions,
    last_learned_at: toString(last)
  } AS summed
}
RETURN summed

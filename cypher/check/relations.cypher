// What is wrong between these nodes of the kind `$kind` and others.
UNWIND $places AS place
MATCH (n) WHERE elementId(n) = place AND n.org = $org AND $kind IN labels(n)
CALL (n) {
  WHEN $kind = 'Organization' THEN {
    LET sequence = COLLECT { MATCH (sequence:Sequence {org: $org}) RETURN sequence.seq }[0]
    LET entities = COUNT { <<copy/_entities of entity>> AND NOT (entity)-[:MERGED_INTO]->() }
    RETURN [
      [sequence IS NULL, 'has no Sequence, so it cannot be written to'],
      [EXISTS { MATCH (change:Change {org: $org}) WHERE change.seq > sequence }, 'has changes beyond its Sequence'],
      [n.entities <> entities, 'miscounts its entities']
    ] AS tests
  }
  WHEN $kind = 'Entity' THEN {
    LET into = COUNT { (n)-[:MERGED_INTO]->() }
    RETURN [
      [into > 0 AND EXISTS { (n)-[:ABOUT|WAS_ABOUT|DESCRIBES|HAS]-() }, 'was absorbed, and still has edges'],
      [into > 1 OR n IN COLLECT { MATCH (n)-[:MERGED_INTO]->+(kept) RETURN kept }, 'is merged into several entities, or itself'],
      [into <> COUNT { MATCH (n)<-[:ABSORBED]-(merge) WHERE merge.undone_at IS NULL }, 'disagrees with its merges']
    ] AS tests
  }
  WHEN $kind = 'Identifier' THEN RETURN [[NOT (n)<-[:HAS]-(), 'is held by no entity']] AS tests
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
    ]
  ] AS tests
  WHEN $kind = 'Space' THEN RETURN [[
    coalesce(n.size, -1) <> COUNT { CALL db.index.fulltext.queryNodes('words', 'space:' + n.id) YIELD node RETURN node },
    'miscounts its passages'
  ]] AS tests
  ELSE RETURN [] AS tests
}
LET foreign = EXISTS { MATCH (n)--(other) WHERE other.org IS NULL OR other.org <> $org }
UNWIND tests + [[foreign, 'has an edge that leaves its organization']] AS test
FILTER test[0]
RETURN [place, test[1]]

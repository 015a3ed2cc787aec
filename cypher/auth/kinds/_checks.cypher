// What must hold between each kind and others, as branches of `backup/checks/relations`.
WHEN $kind = 'Organization' THEN {
  LET sequence = COLLECT { MATCH (sequence:Sequence {org: $org}) RETURN sequence.seq }[0]
  LET entities = COUNT { <<entities/kinds/_entities of entity>> AND NOT (entity)-[:MERGED_INTO]->() }
  RETURN [
    [sequence IS NULL, 'has no Sequence, so it cannot be written to'],
    [EXISTS { MATCH (change:Change {org: $org}) WHERE change.seq > sequence }, 'has changes beyond its Sequence'],
    [n.entities <> entities, 'miscounts its entities']
  ] AS tests
}

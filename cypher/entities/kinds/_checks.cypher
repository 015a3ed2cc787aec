// What must hold between each kind and others, as branches of `backup/checks/relations`.
WHEN $kind = 'Entity' THEN {
  LET into = COUNT { (n)-[:MERGED_INTO]->() }
  RETURN [
    [into > 0 AND EXISTS { (n)-[:ABOUT|WAS_ABOUT|DESCRIBES|HAS|SUBJECT_OF|OBJECT]-() }, 'was absorbed, and still has edges'],
    [into > 1 OR n IN COLLECT { MATCH (n)-[:MERGED_INTO]->+(kept) RETURN kept }, 'is merged into several entities, or itself'],
    [into <> COUNT { MATCH (n)<-[:ABSORBED]-(merge) WHERE merge.undone_at IS NULL }, 'disagrees with its merges']
  ] AS tests
}
WHEN $kind = 'Identifier' THEN RETURN [[NOT (n)<-[:HAS]-(), 'is held by no entity']] AS tests

// What must hold between each kind and others, as branches of `backup/checks/relations`.
WHEN $kind = 'Space' THEN RETURN [[
  coalesce(n.size, -1) <> COUNT { CALL db.index.fulltext.queryNodes('words', 'space:' + n.id) YIELD node RETURN node },
  'miscounts its passages'
]] AS tests
WHEN $kind IN ['Entry', 'Note', 'Turn'] THEN {
  LET old = n, successor_id = coalesce(n.replaced_by, <<search/replacements/_successor of n>>, '')
  RETURN [
    [COUNT { (old)<-[:REPLACES]-() } > 1, 'is replaced twice'],
    [EXISTS { MATCH (old)<-[:REPLACES]-(new) WHERE NOT <<search/replacements/_allowed>> }, 'is replaced by what may not replace it'],
    [EXISTS { MATCH (old)<-[:OF]-(p) WHERE coalesce(p.replaced_by, '') <> successor_id }, 'has passages that name another successor']
  ] AS tests
}

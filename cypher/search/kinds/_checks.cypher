// What must hold between each kind and others, as branches of `backup/checks/relations`.
WHEN $kind = 'Space' THEN RETURN [[
  coalesce(n.size, -1) <> COUNT { CALL db.index.fulltext.queryNodes('words', 'space:' + n.id) YIELD node RETURN node },
  'miscounts its passages'
]] AS tests

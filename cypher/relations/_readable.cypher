// The rule on who may read a relation. A text's ties names to entities, so it takes `records` as a record's does.
it.org = $org AND (it.origin = 'stated' OR $records AND (it.origin = 'record' OR EXISTS {
  MATCH (it)-[:TAKEN_FROM]->(quoted)
  WHERE quoted:Entry AND quoted.status IN ['active', 'resolved'] OR $conversations AND <<notebooks/_readable of quoted>>
}))

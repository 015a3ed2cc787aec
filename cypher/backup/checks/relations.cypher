// What is wrong between these nodes of the kind `$kind` and others.
UNWIND $places AS place
MATCH (n) WHERE elementId(n) = place AND n.org = $org AND $kind IN labels(n)
CALL (n) {
  <<*/kinds/_checks>>
  ELSE RETURN [] AS tests
}
LET foreign = EXISTS { MATCH (n)--(other) WHERE other.org IS NULL OR other.org <> $org }
UNWIND tests + [[foreign, 'has an edge that leaves its organization']] AS test
FILTER test[0]
RETURN [place, test[1]]

// The labels, properties and links of these nodes. A deleted node's place can be given to any other.
UNWIND $places AS place
MATCH (n) WHERE elementId(n) = place
AND n.org = $org // if $org
LET links = [
  (n)-[link:OPENS|HAS|MERGED_INTO|APART_FROM|DESCRIBES|KEPT|ABSORBED|CONCERNS|ABOUT|WAS_ABOUT|LEARNED_IN|REVISION_OF|OF
    |WITH|REREAD|SAID_IN|ON]->(other) | [type(link), other.id, properties(link)]
] + [
  (n)<-[link:WROTE|NOTED|HELD|FOLLOWS|PRODUCED|SUPERSEDES]-(other)
  | [type(link), coalesce(other.id, other.name), properties(link)]
]
RETURN [place, labels(n), properties(n), links]

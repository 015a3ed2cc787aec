// The nodes that no way leads to from an organization, so that no read, export or deletion would find them.
MATCH (n) // unless $places
UNWIND $places AS place MATCH (n) WHERE elementId(n) = place // if $places
FILTER any(label IN labels(n) WHERE label IN $kinds)
AND n.org = $org // if $org
LET reached = CASE
  <<*/kinds/_reached>>
  ELSE true
END
LET owned = EXISTS { (:Organization {id: n.org}) }
FILTER NOT (reached AND owned) AND NOT EXISTS { (:Unfinished {id: n.org}) }
RETURN [
  elementId(n), coalesce(n.org, ''),
  CASE WHEN owned THEN 'has no owner, or lacks a property that it is found by' ELSE 'belongs to no organization' END
]

// The nodes that no way leads to from an organization, so that no read, export or deletion would find them.
MATCH (n) // unless $places
UNWIND $places AS place MATCH (n) WHERE elementId(n) = place // if $places
FILTER any(label IN labels(n) WHERE label IN $kinds)
AND n.org = $org // if $org
LET reached = CASE
  WHEN n:Passage THEN EXISTS { (n)-[:OF]->(:Memory) }
  WHEN n:Revision THEN EXISTS { (n)-[:REVISION_OF]->(:Entry) }
  WHEN n:PageRevision THEN EXISTS { (n)-[:REVISION_OF]->(:Page) }
  WHEN n:Turn THEN EXISTS { (n)-[:SAID_IN]->() }
  WHEN n:Record THEN EXISTS { (n)-[:DESCRIBES]->() }
  WHEN n:Merge THEN EXISTS { (n)-[:ABSORBED]->() }
  WHEN n:Line THEN EXISTS { (n)<-[:FOLLOWS]-() }
  WHEN n:Key THEN EXISTS { (n)-[:OPENS]->() }
  WHEN n:Sheet THEN EXISTS { (n)-[:ON]->() }
  WHEN n:Entry THEN all(value IN [n.occurred_at, n.id, n.status, n.type, n.author] WHERE value IS NOT NULL)
  WHEN n:Note OR n:Entity OR n:Review THEN n.created_at IS NOT NULL AND n.id IS NOT NULL
  WHEN n:Page THEN n.folder IS NOT NULL AND n.key IS NOT NULL
  WHEN n:Conversation THEN n.session_key IS NOT NULL
  ELSE true
END
LET owned = EXISTS { (:Organization {id: n.org}) }
FILTER NOT (reached AND owned) AND NOT EXISTS { (:Unfinished {id: n.org}) }
RETURN [
  elementId(n), coalesce(n.org, ''),
  CASE WHEN owned THEN 'has no owner, or lacks a property that it is found by' ELSE 'belongs to no organization' END
]

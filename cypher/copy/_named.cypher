// Binds `named` to the node that `it` gives the label, organization and key of. It leaves no row if there is none.
CALL (it) {
  WHEN it.label = 'Memory' THEN MATCH (named:Memory {id: it.key}) RETURN named
  WHEN it.label = 'Agent' THEN MATCH (named:Agent {org: it.org, name: it.key}) RETURN named
  WHEN it.label = 'Entity' THEN MATCH (named:Entity {id: it.key}) RETURN named
  WHEN it.label = 'Identifier' THEN MATCH (named:Identifier {id: it.key}) RETURN named
  WHEN it.label = 'Conversation' THEN MATCH (named:Conversation {id: it.key}) RETURN named
  WHEN it.label = 'Contact' THEN MATCH (named:Contact {id: it.key}) RETURN named
  WHEN it.label = 'Line' THEN MATCH (named:Line {id: it.key}) RETURN named
  WHEN it.label = 'Record' THEN MATCH (named:Record {id: it.key}) RETURN named
  WHEN it.label = 'Merge' THEN MATCH (named:Merge {id: it.key}) RETURN named
  WHEN it.label = 'Review' THEN MATCH (named:Review {id: it.key}) RETURN named
  WHEN it.label = 'Organization' THEN MATCH (named:Organization {id: it.key}) RETURN named
}
FILTER named.org = it.org

// The agents whose notebooks a search may read: `$agent` and those that share theirs or, without it, all that have one.
// Then whether the space of its business notes holds any, and whether a user has pages.
RETURN [
  COLLECT {
    MATCH (agent:Agent {org: $org}) WHERE agent.name IS NOT NULL
    FILTER agent.name = $agent OR agent.shared // if $agent
    FILTER EXISTS { (agent)-[:HELD|NOTED]->() } // unless $agent
    RETURN <<notebooks/agents/_shape>>
  },
  EXISTS { (:Space {id: $space}) },
  EXISTS { MATCH (page:Page {org: $org, user_id: $user_id}) USING INDEX SEEK page:Page(org, user_id) }
]

// The agents whose notebooks a search may read: `$agent` and those that share theirs or, without it, all that have one.
// Then whether the space of its business notes holds any.
RETURN [
  COLLECT {
    MATCH (agent:Agent {org: $org}) WHERE agent.name IS NOT NULL
    FILTER agent.name = $agent OR agent.shared // if $agent
    FILTER EXISTS { (agent)-[:HELD|NOTED]->() } // unless $agent
    RETURN <<notebooks/agents/_shape>>
  },
  EXISTS { (:Space {id: $space}) }
]

// An organization's agents by name, or some of them.
MATCH (agent:Agent {org: $org})
WHERE agent.name IS NOT NULL
AND agent.name IN $names // if $names
RETURN <<notebooks/agents/_shape>>
ORDER BY agent.name

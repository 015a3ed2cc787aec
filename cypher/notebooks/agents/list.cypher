// An organization's agents by name, or some of them.
MATCH (agent:Agent {org: $org})
WHERE agent.name IS NOT NULL
AND agent.name IN $names // if $names
RETURN {name: agent.name, memory_enabled: coalesce(agent.memory_enabled, true), had_lines: coalesce(agent.had_lines, false)}
ORDER BY agent.name

// Turns an agent's memory on or off.
LET row = {agent: $name}
<<notebooks/agents/_ensure of row>>
SET agent.memory_enabled = $enabled

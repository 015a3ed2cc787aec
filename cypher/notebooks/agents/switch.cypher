// Changes an agent's switches.
LET row = {agent: $name}
<<notebooks/agents/_ensure of row>>
SET agent += $switches

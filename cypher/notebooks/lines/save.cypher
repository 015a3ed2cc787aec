// Stores new or changed lines.
UNWIND $lines AS row
<<notebooks/agents/_ensure of row>>
MERGE (line:Line {id: row.id})
SET line += row, line.org = $org, agent.had_lines = true
MERGE (agent)-[:FOLLOWS]->(line)

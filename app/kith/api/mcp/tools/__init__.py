"""The tools that only MCP has, a module for each set. `kith.api.operations` has those it shares with REST."""

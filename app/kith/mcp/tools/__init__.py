"""The tools that only MCP has, a module for each set. Those it shares with REST are in `kith.web.entries`."""

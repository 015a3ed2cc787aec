"""Each agent's notebook: its lines, conversations and notes."""

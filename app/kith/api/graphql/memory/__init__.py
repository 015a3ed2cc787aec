"""The search over every kind of memory, and the briefing."""

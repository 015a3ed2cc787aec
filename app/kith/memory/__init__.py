"""One search over every kind of memory, and the briefing that is written from it."""

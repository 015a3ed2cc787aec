"""Relations between entities: who works where, reports to whom, and is part of what."""

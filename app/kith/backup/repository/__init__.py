"""One typed function for each statement in cypher/backup/."""

// Keeps the turn to migrate for a while longer.
MATCH (turn:MigrationTurn {id: $id})
SET turn.until = datetime() + duration({seconds: $seconds})

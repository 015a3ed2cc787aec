// Who has the turn to migrate, or is asking for it.
MATCH (turn:MigrationTurn)
WHERE turn.until > datetime()
RETURN turn.id

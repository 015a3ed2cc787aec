// Gives up the turn to migrate, and clears away those of processes that died.
MATCH (turn:MigrationTurn)
WHERE turn.id = $id OR turn.until <= datetime()
DELETE turn

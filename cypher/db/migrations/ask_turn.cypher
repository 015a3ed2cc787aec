// Asks for the turn to migrate, unless somebody has it. Two that ask at once both succeed, so each then looks.
FILTER NOT EXISTS { MATCH (turn:MigrationTurn) WHERE turn.until > datetime() }
CREATE (:MigrationTurn {id: $id, until: datetime() + duration({seconds: $seconds})})

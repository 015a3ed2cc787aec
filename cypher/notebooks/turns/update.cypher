// Stores changed turns. One is labelled Memory while it can be searched.
UNWIND $turns AS row
MATCH (turn:Turn {conversation_id: row.conversation_id, position: row.position}) WHERE turn.org = $org
SET turn += row
CALL (turn) { WHEN turn.searchable THEN SET turn:Memory ELSE REMOVE turn:Memory }

// A whole write of new entries, if its turn is the one that was guessed. If not, it only uses up a number, and returns no row.
// A part whose parameters are null does nothing.
<<db/writes/_lock>>
FILTER turn = $guess
CALL () { <<entries/create>> }
CALL () { <<search/passages/add>> }
CALL () { <<db/idempotency/keep>> }
CALL () { FILTER $ids IS NOT NULL <<db/writes/append_change>> }
RETURN turn

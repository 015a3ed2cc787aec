// A whole write, if its turn is the one that was guessed. If not, it only uses up a number, and returns no row.
// The write's own commands go before the last line.
<<db/writes/_lock>>
FILTER turn = $guess
RETURN turn

// Waits for the commit under way and keeps out the next. Returns the number of the latest.
<<db/writes/_locked>>
RETURN sequence.seq

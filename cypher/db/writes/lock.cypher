// Begins a write.
<<db/writes/_lock>>
RETURN turn

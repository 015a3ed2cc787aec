// Begins a write.
<<writes/_lock>>
RETURN turn

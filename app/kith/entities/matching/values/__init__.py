"""How each kind of value is normalised and compared."""

"""Kith's nouns, errors and pure rules. Nothing here does I/O."""

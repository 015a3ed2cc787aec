"""The commands that call a running server with a key."""

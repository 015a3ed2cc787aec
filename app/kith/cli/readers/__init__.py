"""Reads the files that people have. Nothing here talks to a server."""

"""Entries: what agents decided or found out, with their revisions and links."""

"""Searching and briefing."""

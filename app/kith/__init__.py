"""Kith: the memory that an organization's AI agents share."""

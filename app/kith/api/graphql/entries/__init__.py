"""Entries in GraphQL."""

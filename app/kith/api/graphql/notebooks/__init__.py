"""Notebooks in GraphQL."""

"""Coordination in GraphQL."""

"""Erasing and exporting a person in GraphQL."""

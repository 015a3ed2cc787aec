"""Stating, deriving and following relations."""

"""Notebooks in the graph. Every read takes a `Reader`, and applies it before counting, paging or ranking."""

"""Rebuilds the embedded store from its live data, so that what was forgotten is in no file."""

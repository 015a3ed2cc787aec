"""Fits and measures the detector of changed facts."""

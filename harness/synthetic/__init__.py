"""Seeded, synthetic data."""

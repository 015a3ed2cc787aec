"""Tells whether one statement replaces another, as a new address does the old, with any embedding model."""

from kith.ml.replacement.detector import CHARACTERS, NEIGHBOURS, Detector, chosen

__all__ = ["CHARACTERS", "NEIGHBOURS", "Detector", "chosen"]

"""The machine-learning models, behind small interfaces."""

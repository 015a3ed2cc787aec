"""Where personal data is written down, and the index that finds it."""

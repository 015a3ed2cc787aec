"""The use cases of `kith.backup`. They own permission checks and transactions."""

"""The use cases of `kith.entries`. They own permission checks and transactions."""

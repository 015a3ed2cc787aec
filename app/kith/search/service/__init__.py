"""The use cases of `kith.search`. They own permission checks and transactions."""

"""The use cases of `kith.auth`. They own permission checks and transactions."""

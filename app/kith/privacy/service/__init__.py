"""The use cases of `kith.privacy`. They own permission checks and transactions."""

"""The operator's API, at /operator. Its schema is its own, and leads to no memory."""

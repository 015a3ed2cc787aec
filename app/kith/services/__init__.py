"""The use cases. They own permission checks and transactions; every interface calls them."""

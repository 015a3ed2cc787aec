"""Identity in GraphQL."""

QUERIES: tuple[type, ...] = ()
MUTATIONS: tuple[type, ...] = ()

"""Pages in GraphQL."""

from kith.graphql.pages.mutations import Mutation
from kith.graphql.pages.queries import Query

QUERIES: tuple[type, ...] = (Query,)
MUTATIONS: tuple[type, ...] = (Mutation,)

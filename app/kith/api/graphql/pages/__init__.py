"""Pages in GraphQL."""

from kith.api.graphql.pages import toolkit
from kith.api.graphql.pages.mutations import Mutation
from kith.api.graphql.pages.queries import Query

QUERIES: tuple[type, ...] = (Query, toolkit.Query)
MUTATIONS: tuple[type, ...] = (Mutation, toolkit.Mutation)

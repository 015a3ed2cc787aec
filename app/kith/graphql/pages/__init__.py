"""Pages in GraphQL."""

from kith.graphql.pages import toolkit
from kith.graphql.pages.mutations import Mutation
from kith.graphql.pages.queries import Query

QUERIES: tuple[type, ...] = (Query, toolkit.Query)
MUTATIONS: tuple[type, ...] = (Mutation, toolkit.Mutation)

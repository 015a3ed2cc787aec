"""Identity in GraphQL."""

from kith.api.graphql.entities import corrections, reviews, sources

QUERIES: tuple[type, ...] = (corrections.Query, reviews.Query, sources.Query)
MUTATIONS: tuple[type, ...] = (corrections.Mutation, reviews.Mutation, sources.Mutation)

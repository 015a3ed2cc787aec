"""Coordination in GraphQL."""

from kith.api.graphql.coordination import experts, intents, knowledge

QUERIES: tuple[type, ...] = (intents.Query, experts.Query)
MUTATIONS: tuple[type, ...] = (intents.Mutation, knowledge.Mutation)

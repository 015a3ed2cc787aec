"""Notebooks in GraphQL."""

from kith.api.graphql.notebooks import agents, conversations, forgetting, notes, sheets

QUERIES = (agents.Query, conversations.Query, notes.Query, sheets.Query)
MUTATIONS = (agents.Mutation, conversations.Mutation, notes.Mutation, forgetting.Mutation)

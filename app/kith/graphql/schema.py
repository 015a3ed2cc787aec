"""The whole schema. `make schema` writes it to schema.graphql."""

import strawberry
from graphql import GraphQLError
from strawberry.tools import merge_types
from strawberry.types import ExecutionContext

from kith.graphql import (
    audit,
    changes,
    coordination,
    entities,
    entry_mutations,
    entry_queries,
    identity,
    keys,
    notebooks,
    organizations,
    pages,
    people,
    stats,
)
from kith.graphql.execution import Execution
from kith.graphql.limits import Bounded

_QUERIES = (
    entry_queries.Query,
    entities.Query,
    *identity.QUERIES,
    *coordination.QUERIES,
    *pages.QUERIES,
    *notebooks.QUERIES,
    people.Query,
    stats.Query,
    changes.Query,
    audit.Query,
    keys.Query,
    organizations.Query,
)
_MUTATIONS = (
    entry_mutations.Mutation,
    entities.Mutation,
    *identity.MUTATIONS,
    *coordination.MUTATIONS,
    *pages.MUTATIONS,
    *notebooks.MUTATIONS,
    people.Mutation,
    keys.Mutation,
    organizations.Mutation,
)


class QuietSchema(strawberry.Schema):
    def process_errors(self, errors: list[GraphQLError], execution_context: ExecutionContext | None = None) -> None:
        """Strawberry would log each error with the caller's words in it. `errors.public` logs the unexpected ones."""


schema = QuietSchema(
    merge_types("Query", _QUERIES, description="Reads. None of them changes anything."),
    merge_types(
        "Mutation", _MUTATIONS, description="Writes. Each is durable once it returns; a refused one changes nothing."
    ),
    changes.Subscription,
    extensions=[Bounded],
    execution_context_class=Execution,
)

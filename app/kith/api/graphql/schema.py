"""The whole schema. `make schema` writes it to schema.graphql."""

import strawberry
from graphql import GraphQLError
from strawberry.tools import merge_types
from strawberry.types import ExecutionContext

from kith.api.graphql import coordination, notebooks, pages, stats
from kith.api.graphql import entities as identity
from kith.api.graphql.auth import audit, keys, organizations
from kith.api.graphql.entities import entities
from kith.api.graphql.entries import mutations, queries
from kith.api.graphql.execution import Execution
from kith.api.graphql.limits import Bounded
from kith.api.graphql.privacy import people
from kith.api.graphql.streams import changes

_QUERIES = (
    queries.Query,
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
    mutations.Mutation,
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

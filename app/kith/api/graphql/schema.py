"""The whole schema. `make schema` writes it to schema.graphql."""

import strawberry
from graphql import GraphQLError
from strawberry.tools import merge_types
from strawberry.types import ExecutionContext

from kith.api.graphql import node, stats
from kith.api.graphql.auth import audit, keys, organizations
from kith.api.graphql.coordination import experts, intents, knowledge
from kith.api.graphql.entities import entities, relations, reviews, sources
from kith.api.graphql.entries import resolvers as entries
from kith.api.graphql.execution import Execution
from kith.api.graphql.limits import Bounded
from kith.api.graphql.memory import resolvers as memory
from kith.api.graphql.notebooks import agents, conversations, forgetting, notes, sheets
from kith.api.graphql.pages import resolvers as pages
from kith.api.graphql.privacy import people
from kith.api.graphql.streams import changes

_MODULES = (
    *(memory, entries, entities, relations, reviews, sources, intents, experts, knowledge, pages),
    *(agents, conversations, notes, sheets, forgetting, people, stats, changes, audit, keys, organizations, node),
)


def _root(name: str, description: str) -> type:
    """The fields of each module's class of this name."""
    return merge_types(
        name, tuple(vars(each)[name] for each in _MODULES if name in vars(each)), description=description
    )


class QuietSchema(strawberry.Schema):
    def process_errors(self, errors: list[GraphQLError], execution_context: ExecutionContext | None = None) -> None:
        """Strawberry would log each error with the caller's words in it. `errors.public` logs the unexpected ones."""


schema = QuietSchema(
    _root("Query", "Reads. None of them changes anything."),
    _root("Mutation", "Writes. Each is durable once it returns; a refused one changes nothing."),
    changes.Subscription,
    extensions=[Bounded],
    execution_context_class=Execution,
)

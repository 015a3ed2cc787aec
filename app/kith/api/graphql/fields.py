"""Fields and their descriptions."""

from collections.abc import Callable
from datetime import datetime
from inspect import isfunction
from typing import Annotated, Any, TypeVar

import strawberry

from kith.api.graphql.inputs import argument, arguments

F = TypeVar("F", bound=Callable[..., object])

HOW_MANY = "How many to return: at most 100, unless the server allows more."
BATCH = "At most 500, unless the server allows more."

First = Annotated[int, argument(HOW_MANY)]
After = Annotated[str | None, argument("The `endCursor` of the page before.")]
AsOf = Annotated[
    datetime | None, argument("Read the entries as they stood then: their wording, status and links, if they existed.")
]


def field(description: str) -> Any:
    """An attribute of the value that its type stands for."""
    return strawberry.field(description=description)


def resolver(description: str, returns: object = None, *, name: str | None = None) -> Callable[[F], F]:
    """A computed field or a mutation. `returns` is its GraphQL type, where that is not what the function returns."""
    declare: Callable[[F], F] = strawberry.field(description=description, graphql_type=returns, name=name)
    return lambda resolve: declare(arguments()(resolve) if isfunction(resolve) else resolve)

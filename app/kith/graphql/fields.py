"""Short ways to declare described fields and arguments, and to read inputs.

Resolvers return the domain's own dataclasses. A GraphQL type only declares which of their attributes it shows.
"""

from collections.abc import Callable
from datetime import datetime
from typing import Annotated, Any, TypeVar

import strawberry
from strawberry import UNSET

F = TypeVar("F", bound=Callable[..., object])


def resolver(description: str, returns: object = None, *, name: str | None = None) -> Callable[[F], F]:
    """A computed field or a mutation. `returns` is its GraphQL type, where that is not what the function returns."""
    decorator: Callable[[F], F] = strawberry.field(description=description, graphql_type=returns, name=name)
    return decorator


def shown(description: str) -> Any:
    """An output field, or a required input field."""
    return strawberry.field(description=description)


def optional(description: str) -> Any:
    """An input field that may be left out, which is not the same as null."""
    return strawberry.field(description=description, default=UNSET)


def about(description: str) -> Any:
    """An argument's description, for use in `Annotated`."""
    return strawberry.argument(description=description)


def given(value: object) -> dict[str, Any]:
    """The fields of an input that the caller sent."""
    return {name: field for name, field in vars(value).items() if field is not UNSET} if value else {}


First = Annotated[int, about("How many to return: at most 100, unless the server allows more.")]
After = Annotated[str | None, about("The `endCursor` of the page before.")]
AsOf = Annotated[
    datetime | None, about("Read the entries as they stood then: their wording, status and links, if they existed.")
]

"""Descriptions that an input model already gives, so that every interface says the same."""

from collections.abc import Callable
from datetime import datetime
from typing import Annotated, Any, TypeVar

import strawberry
from pydantic import BaseModel
from strawberry import UNSET


def described(model: type[BaseModel], field: str) -> str:
    return model.model_fields[field].description or ""


def model_argument(model: type[BaseModel], field: str) -> Any:
    """The description of an argument that fills this field, for use in `Annotated`."""
    return argument(described(model, field))


F = TypeVar("F", bound=Callable[..., object])


def resolver(description: str, returns: object = None, *, name: str | None = None) -> Callable[[F], F]:
    """A computed field or a mutation. `returns` is its GraphQL type, where that is not what the function returns."""
    decorator: Callable[[F], F] = strawberry.field(description=description, graphql_type=returns, name=name)
    return decorator


def field(description: str) -> Any:
    """An output field, or a required input field."""
    return strawberry.field(description=description)


def optional(description: str) -> Any:
    """An input field that may be left out, which is not the same as null."""
    return strawberry.field(description=description, default=UNSET)


def argument(description: str) -> Any:
    """An argument's description, for use in `Annotated`."""
    return strawberry.argument(description=description)


def provided_fields(value: object) -> dict[str, Any]:
    """The fields of an input that the caller sent."""
    return {name: field for name, field in vars(value).items() if field is not UNSET} if value else {}


First = Annotated[int, argument("How many to return: at most 100, unless the server allows more.")]
After = Annotated[str | None, argument("The `endCursor` of the page before.")]
AsOf = Annotated[
    datetime | None, argument("Read the entries as they stood then: their wording, status and links, if they existed.")
]

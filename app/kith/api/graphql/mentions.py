"""The field that says whom a text names."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Annotated, Any

import strawberry
from strawberry import Parent

from kith.api.graphql.context import Info
from kith.api.graphql.fields import resolver

if TYPE_CHECKING:
    from kith.api.graphql.entities.entities import Entity


def mentions_in(text_of: Callable[[Any], str]) -> Any:
    async def resolve(source: Parent[object], info: Info) -> object:
        return await info.context.load(info.context.services.mentions.in_texts, text_of(source)) or ()

    return resolver(
        "The entities that its words name unmistakably, in order. A mention is no link. Empty without `records`.",
        list[Annotated["Entity", strawberry.lazy("kith.api.graphql.entities.entities")]],
    )(resolve)

"""Fields that lead from a value to others. Each costs one statement, however many rows select it."""

from collections.abc import Awaitable, Callable, Mapping
from typing import Any, get_origin

from strawberry import Parent

from kith.api.graphql.connections import Listing
from kith.api.graphql.context import Info
from kith.api.graphql.fields import After, First, resolver
from kith.application import Services
from kith.core.caller import Caller
from kith.core.pagination import Slice, Window

Fetch = Callable[[Services], Callable[[Caller, list[str]], Awaitable[Mapping[str, Any]]]]
FetchPages = Callable[[Services], Callable[[Caller, list[str], Window], Awaitable[Mapping[str, Slice[Any]]]]]


def related(description: str, returns: object, fetch: Fetch, by: str = "id") -> Any:
    """What a service has for the key in the attribute `by`. If it has nothing, a list is empty and a count 0."""
    empties: dict[object, object] = {list: (), int: 0, bool: False}
    empty = empties.get(get_origin(returns) or returns)

    async def resolve(source: Parent[object], info: Info) -> object:
        key = getattr(source, by)
        return (key is not None and await info.context.load(fetch(info.context.services), key)) or empty

    return resolver(description, returns)(resolve)


def related_page(description: str, returns: object, pages: FetchPages, counts: Fetch) -> Any:
    """A connection, by the value's id."""

    async def resolve(source: Parent[Any], info: Info, first: First = 20, after: After = None) -> Listing[Any]:
        context, count = info.context, counts(info.context.services)
        page = await context.load(pages(context.services), source.id, context.window(first, after))
        return Listing(page or Slice(), lambda: context.load(count, source.id))

    return resolver(description, returns)(resolve)


def computed(description: str, returns: object, compute: Callable[[Any], object]) -> Any:
    """A field that follows from the value alone."""

    def resolve(source: Parent[object]) -> object:
        return compute(source)

    return resolver(description, returns)(resolve)

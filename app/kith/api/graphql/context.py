"""What resolvers share during one request."""

from collections.abc import Awaitable, Callable, Hashable, Mapping
from typing import Any, Concatenate, ParamSpec, Protocol, TypeAlias, TypeVar

import strawberry
from aiodataloader import DataLoader

from kith.api.graphql.connections import Listing
from kith.api.graphql.limits import too_costly
from kith.application import Services
from kith.core.caller import Caller
from kith.core.pagination import Slice, Window
from kith.feed.service import Subscription

V = TypeVar("V")
W = TypeVar("W", contravariant=True)
P = ParamSpec("P")


class Lists(Protocol[W, V]):
    async def page(self, caller: Caller, wanted: W, window: Window, /) -> Slice[V]: ...

    async def count(self, caller: Caller, wanted: W, /) -> int: ...


class Context:
    def __init__(self, services: Services, caller: Caller) -> None:
        self.services = services
        self.caller = caller
        self.subscription: Subscription | None = None
        """What a subscription's resolver opened."""
        self._loaders: dict[Hashable, DataLoader[str, Any]] = {}
        self._loads = 0

    def sibling(self) -> "Context":
        """A context whose loads are batched with this one's, and counted on their own."""
        other = Context(self.services, self.caller)
        other._loaders = self._loaders
        return other

    def window(self, first: int, after: str | None) -> Window:
        return Window.of(first, after, self.services.limits)

    async def listing(self, service: Lists[W, V], wanted: W, first: int, after: str | None) -> Listing[V]:
        page = await service.page(self.caller, wanted, self.window(first, after))
        return Listing(page, lambda: service.count(self.caller, wanted))

    def load(
        self,
        fetch: Callable[Concatenate[Caller, list[str], P], Awaitable[Mapping[str, V]]],
        key: str,
        /,
        *arguments: P.args,
        **named: P.kwargs,
    ) -> Awaitable[V | None]:
        """What a service method that takes many keys has for one of them.

        Loads with the same method and arguments become one call, so a relation costs one statement however many rows
        ask for it. Nothing is cached: a later mutation in the same request must see what an earlier one did.
        """
        self._loads += 1
        if self._loads > self.services.limits.cost:
            raise too_costly(self.services.limits)
        identity = (fetch, *arguments, *named.items())
        if (loader := self._loaders.get(identity)) is None:

            async def batch(keys: list[str]) -> list[V | None]:
                found = await fetch(self.caller, list(dict.fromkeys(keys)), *arguments, **named)
                return [found.get(key) for key in keys]

            loader = self._loaders[identity] = DataLoader(batch, cache=False)
        return loader.load(key)


Info: TypeAlias = strawberry.Info[Context, None]

"""A subscription's life, from its checks to the error that ends it."""

import asyncio
import math
from collections.abc import Awaitable, Callable, Coroutine
from dataclasses import dataclass
from typing import Any, TypeVar

from graphql import GraphQLError

from kith.api.graphql.context import Context
from kith.api.graphql.errors import public
from kith.api.graphql.operations import Answer, Operation
from kith.core.concurrency.background import wait_at_most
from kith.core.errors import Invalid, LimitExceeded, Unavailable
from kith.core.limits import SMALL_BYTES
from kith.feed.service import Authenticate, Batches

T = TypeVar("T")
Send = Callable[[Answer], Awaitable[None]]

_KEY_CHECK_SECONDS = 1.0
_RESUME = "Subscribe again, with the last cursor that you got as `after`."


class ReaderLeft(Exception):
    """A transport's `send` raises this once nobody is there."""


@dataclass(frozen=True, slots=True)
class Delivery:
    operation: Operation
    context: Context
    authenticate: Authenticate
    stopping: asyncio.Event

    async def run(self, send: Send, opened: Callable[[], Awaitable[None]] | None = None) -> list[dict[str, Any]]:
        """Send each change until cancelled, or return the errors that refuse or end the subscription."""
        try:
            if refusal := await self.operation.open(self.context):
                return list(refusal["errors"])
            if self.context.subscription is None:
                raise Invalid("Subscribe to `changes`.", field="query")
            with self.context.services.feed.following(self.context.subscription, self.authenticate) as batches:
                if opened:
                    await opened()
                await first_of(self._send_all(batches, send), self._watch_key())
        except ReaderLeft:
            raise
        except Exception as error:
            return [failure(error)]
        return [failure(Unavailable(f"This gateway is stopping. {_RESUME}"))]

    async def _send_all(self, batches: Batches, send: Send) -> None:
        services = self.context.services
        timeout = services.feed.settings.stall_seconds
        async for caller, changes in batches:
            shared = Context(services, caller)
            for answer in await asyncio.gather(*(self.operation.event(shared.sibling(), each) for each in changes)):
                try:
                    async with asyncio.timeout(timeout):
                        await send(answer)
                except TimeoutError:
                    message = f"This subscriber read nothing for {timeout:g} seconds, and was dropped. {_RESUME}"
                    raise LimitExceeded(message, bound="stall_seconds", limit=math.ceil(timeout)) from None

    async def _watch_key(self) -> None:
        """Raises once the key stops working, and returns when the gateway stops."""
        while not self.stopping.is_set():
            await self.authenticate()
            await wait_at_most(_KEY_CHECK_SECONDS, self.stopping)


def check_subscription_size(size: int) -> None:
    """A subscription keeps its request in memory while it is open, and holds no place in a pool."""
    if size > SMALL_BYTES:
        message = f"A request to subscribe can be at most {SMALL_BYTES} bytes."
        raise LimitExceeded(message, bound="subscription_bytes", limit=SMALL_BYTES)


def failure(error: Exception) -> dict[str, Any]:
    """An error from outside any resolver, as callers see it."""
    return public(GraphQLError("", original_error=error))


async def first_of(*racing: Coroutine[Any, Any, T]) -> T:
    """The outcome of whichever ends first, once the others have been cancelled."""
    tasks = [asyncio.create_task(each) for each in racing]
    try:
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
    return done.pop().result()

"""Decides whether a known caller's request runs now, later or not at all."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from starlette.requests import ClientDisconnect, Request

from kith.api.http.bodies import Body
from kith.api.http.fair_limiter import FairLimiter
from kith.auth.rate_limit import RateLimiter
from kith.core.caller import Caller
from kith.core.concurrency.offload import working_for
from kith.core.errors import LimitExceeded, RateLimited
from kith.core.limits import SMALL_BYTES, Limits
from kith.monitoring.metrics import SHED

_COURTESY_SECONDS = 0.25


class Admission:
    """Large requests are slow and fill memory, so they have a small pool of their own, and hold up no others."""

    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._rates = RateLimiter(limits.rate, limits.burst)
        self._last_seen = time.monotonic()
        self.small = FairLimiter(limits.running, limits.waiting, limits.wait_seconds, courtesy=_COURTESY_SECONDS)
        # One large write can rightly take minutes, so no wait behind some is too long.
        self.large = FairLimiter(limits.running_large, limits.waiting_large, None)

    @asynccontextmanager
    async def request(self, caller: Caller, request: Request) -> AsyncIterator[bytes]:
        """The body of a request whose turn it is. Until then, most of a large one stays in the network's buffers."""
        self._arrive(caller)
        body = Body(request, self._limits.body_bytes)
        small = await body.read_past(SMALL_BYTES)
        limiter = self.small if small else self.large
        waited = await limiter.enter(caller.org, caller.key_id)
        try:
            content = await (body.whole() if small else self._upload(body))
            if waited and await request.is_disconnected():
                raise ClientDisconnect
            yield content
        finally:
            self._leave(limiter, caller)

    @asynccontextmanager
    async def message(self, caller: Caller, size: int) -> AsyncIterator[None]:
        """The turn of an operation that came over a WebSocket."""
        self._arrive(caller)
        limiter = self.small if size <= SMALL_BYTES else self.large
        await limiter.enter(caller.org, caller.key_id)
        try:
            yield
        finally:
            self._leave(limiter, caller)

    def quiet_for(self) -> float:
        """The seconds for which no request has been running."""
        return 0 if self.small.running or self.large.running else time.monotonic() - self._last_seen

    def _leave(self, limiter: FairLimiter, caller: Caller) -> None:
        limiter.leave(caller.org)
        self._last_seen = time.monotonic()

    def _arrive(self, caller: Caller) -> None:
        working_for.set(caller.org)
        try:
            self._rates.spend(caller.org + caller.key_id, time.monotonic())
        except RateLimited:
            SHED.add("rate")
            raise

    async def _upload(self, body: Body) -> bytes:
        seconds = self._limits.upload_seconds
        try:
            async with asyncio.timeout(seconds):
                return await body.whole()
        except TimeoutError:
            message = f"A request's body must arrive within {seconds} seconds. Send it in parts."
            raise LimitExceeded(message, bound="upload_seconds", limit=seconds) from None

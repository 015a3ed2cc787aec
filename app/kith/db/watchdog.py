"""Notices a Neo4j that has stopped answering without closing its connections.

A deadline on each statement could not tell that from a long statement, or from a wait for a lock. So once something has
waited a while, the watchdog asks a question of its own, and only silence towards everybody counts.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from types import TracebackType

from kith.core.errors import Unavailable

log = logging.getLogger(__name__)

SILENT = "The database is not answering. Try again shortly."
_LOOK_SECONDS = 0.5
"""Silence is counted in looks rather than timed, so that a gateway that was itself held up does not blame Neo4j."""


class Watchdog:
    def __init__(self, ping: Callable[[], Awaitable[bool]], timeout: float) -> None:
        self._ping = ping
        self.timeout = timeout
        """The seconds of silence that make a hang."""
        self.waiting: set[asyncio.Timeout] = set()
        self.heard = False
        self.hung = False

    async def work(self) -> None:
        """Runs until it is cancelled."""
        while True:
            earlier = set(self.waiting)
            await asyncio.sleep(_LOOK_SECONDS)
            if earlier & self.waiting:
                await self._examine()

    async def _examine(self) -> None:
        self.heard = False
        asking = asyncio.create_task(self._ask())
        silence = _LOOK_SECONDS
        try:
            while True:
                await asyncio.wait([asking], timeout=_LOOK_SECONDS)
                silence += _LOOK_SECONDS
                if asking.done() or (not self.hung and (self.heard or not self.waiting)):
                    return
                if silence >= self.timeout and not self.hung:
                    log.error("Neo4j has answered nothing for %g s. Requests are refused until it does.", silence)
                    self._give_up()
        finally:
            self.hung = False
            asking.cancel()
            await asyncio.wait([asking])

    async def _ask(self) -> None:
        """Returns once Neo4j has answered. A connection that the network has swallowed is given up for a new one."""
        while True:
            try:
                async with asyncio.timeout(self.timeout):
                    if await self._ping():
                        return
                await asyncio.sleep(_LOOK_SECONDS)
            except TimeoutError:
                pass

    def _give_up(self) -> None:
        self.hung = True
        for wait in self.waiting:
            if not wait.expired():
                wait.reschedule(0)


class Watched:
    """A block that waits for Neo4j, and ends in `Unavailable` if that hangs. It sets no timer, to cost little."""

    __slots__ = ("_wait", "_watchdog")

    def __init__(self, watchdog: Watchdog) -> None:
        self._watchdog = watchdog
        self._wait = asyncio.timeout(None)

    async def __aenter__(self) -> None:
        if self._watchdog.hung:
            raise Unavailable(SILENT)
        self._watchdog.waiting.add(await self._wait.__aenter__())

    async def __aexit__(
        self, kind: type[BaseException] | None, error: BaseException | None, traceback: TracebackType | None
    ) -> None:
        self._watchdog.waiting.remove(self._wait)
        self._watchdog.heard |= kind is None
        try:
            await self._wait.__aexit__(kind, error, traceback)
        except TimeoutError:
            raise Unavailable(SILENT) from None

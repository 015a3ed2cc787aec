"""A clock that tests move forward, for every gateway in their process."""

import asyncio
from datetime import timedelta

from kith.core.time import Clock


class MovableClock(Clock):
    def __init__(self):
        self._ahead = timedelta()
        self._skipped = 0.0

    def now(self):
        return super().now() + self._ahead

    def monotonic(self):
        return super().monotonic() + self._skipped

    def advance(self, **duration):
        """Skip a duration, given as to `timedelta`. Sleeps and timeouts that are under way do not notice."""
        self._ahead += timedelta(**duration)
        self._skipped += timedelta(**duration).total_seconds()

    async def elapse(self, seconds):
        """Skip on the event loop's clock too, so that its timers fire. Keep it shorter than the clients' timeouts."""
        self.advance(seconds=seconds)
        loop = asyncio.get_running_loop()
        earlier = loop.time
        loop.time = lambda: earlier() + seconds
        await asyncio.sleep(0.001)  # A timer of our own, which fires after those that are now overdue.

    def reset(self):
        """Return to the real date. Monotonic time stays ahead, as what outlives a test has deadlines by it."""
        self._ahead = timedelta()

"""Waiting for a server that is too busy to run a request. It needs only the standard library, for `kith mcp`."""

import random
import time

_MOST_SECONDS = 60


class Patience:
    """One request's. Kith answers 429 or 503 only before it runs anything, so sending again repeats no write."""

    def __init__(self) -> None:
        self._left = float(_MOST_SECONDS)

    def waited(self, status: int | None, retry_after: str | None) -> bool:
        """Sleep as long as such an answer asks, and say whether to send the request again."""
        if status not in (429, 503) or not (retry_after and retry_after.isdecimal()):
            return False
        pause = int(retry_after) + random.uniform(0.05, 0.25)
        self._left -= pause
        if self._left >= 0:
            time.sleep(pause)
        return self._left >= 0

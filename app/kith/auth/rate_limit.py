"""How often each key may call."""

import math

from kith.core.errors import RateLimited

_FEWEST_TO_SWEEP = 1024


class RateLimiter:
    """A token bucket for each holder, kept as one number: the time at which it will be full again."""

    def __init__(self, per_second: float, burst: int) -> None:
        self._per_second = per_second
        self._burst = burst
        self._full_at: dict[str, float] = {}
        self._sweep_at = _FEWEST_TO_SWEEP

    def spend(self, holder: str, moment: float) -> None:
        """Count one call. One that is refused costs nothing, so a client that keeps trying does get through."""
        owed = max(self._full_at.get(holder, moment) - moment, 0)
        if (wait := owed - (self._burst - 1) / self._per_second) > 1e-6:
            message = f"A key can make {self._per_second:g} requests a second. Wait, and send this one again."
            raise RateLimited(message, retry_after=math.ceil(wait))
        self._full_at[holder] = moment + owed + 1 / self._per_second
        if len(self._full_at) > self._sweep_at:
            self._full_at = {each: full_at for each, full_at in self._full_at.items() if full_at > moment}
            self._sweep_at = max(2 * len(self._full_at), _FEWEST_TO_SWEEP)

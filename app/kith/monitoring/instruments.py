"""Counters, gauges and histograms, for use on the event loop.

They are plain lists of numbers, because a search feeds several. prometheus-client's own take locks, and across
processes write to mapped files, where a full disk ends the process. `exposition` hands these to it at a scrape.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from typing import ClassVar

SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1.0, 2.5, 10.0, 60.0)

every: dict[str, "Instrument"] = {}


class Instrument:
    """A label's value must come from Kith's own code, never from a request."""

    WIDTH: ClassVar[int] = 1

    def __init__(self, name: str, meaning: str, *labels: str) -> None:
        self.name = name
        self.meaning = meaning
        self.labels = labels
        self.series: defaultdict[tuple[str, ...], list[float]] = defaultdict(lambda: [0] * self.WIDTH)
        if not labels:
            self.series[()] = [0] * self.WIDTH
        every[name] = self


class Counter(Instrument):
    def add(self, *labels: str, amount: float = 1) -> None:
        self.series[labels][0] += amount


class Gauge(Instrument):
    @contextmanager
    def raised(self, *labels: str) -> Iterator[None]:
        """One higher while the block runs."""
        self.series[labels][0] += 1
        try:
            yield
        finally:
            self.series[labels][0] -= 1


class Histogram(Instrument):
    """A series has a count for each of `SECONDS`, a count for longer times, and then the sum."""

    WIDTH = len(SECONDS) + 2

    def observe(self, labels: tuple[str, ...], seconds: float) -> None:
        series = self.series[labels]
        series[bisect_left(SECONDS, seconds)] += 1
        series[-1] += seconds

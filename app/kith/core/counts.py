"""Counts by a value."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Tally:
    key: str
    count: int


def tallies(counted: Iterable[tuple[str, int]]) -> list[Tally]:
    """The sum for each key, most first."""
    sums: Counter[str] = Counter()
    for key, count in counted:
        sums[key] += count
    return [Tally(key, count) for key, count in sorted(sums.items(), key=lambda pair: (-pair[1], pair[0]))]

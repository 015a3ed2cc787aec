"""Scores entity resolution, given each record's truth and final entity."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence
from math import comb


def _pairs(groups: Iterable[Hashable]) -> int:
    return sum(comb(size, 2) for size in Counter(groups).values())


def pair_counts(filed: Sequence[tuple[str, str]]) -> tuple[int, int, int]:
    """The pairs of records that are rightly together, that should be, and that are."""
    return _pairs(filed), _pairs(truth for truth, _ in filed), _pairs(entity for _, entity in filed)


def share_merged(filed: Iterable[tuple[str, Hashable]]) -> float:
    """The share of people who ended in an entity with someone else."""
    people = defaultdict(set)
    for truth, entity in filed:
        people[entity].add(truth)
    merged = set().union(*(truths for truths in people.values() if len(truths) > 1))
    return len(merged) / len(set().union(*people.values()))

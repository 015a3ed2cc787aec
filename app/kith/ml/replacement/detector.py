"""Scores pairs of statements with a small neural network, whose weights `benchmarks/changes` fits."""

import json
from collections import OrderedDict, defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import cache, partial
from pathlib import Path
from typing import TypeVar

import numpy as np

from kith.core.concurrency.offload import compute
from kith.core.vectors import Vector
from kith.ml.embedder import Embedder
from kith.ml.replacement.signals import ANCHORS, Anchors, Gist, Reading, anchors, clauses, signals

Key = TypeVar("Key")
Pair = tuple[int, int]
"""The places of an earlier statement and a later one."""

CHARACTERS = 500
"""So much of a statement is read."""
NEIGHBOURS = 24
"""How many of the nearest by vector a statement is compared with."""
WEIGHTS = Path(__file__).with_name("weights.json")

_CLOSE, _READ = 0.3, 5
"""Of those, so many earlier and so many later ones are read word by word, if their affinity is at least this."""
_SURE = 1.5
"""The score at which a statement is replaced even though another fits its successor better."""
_CACHED, _EMBEDDED_AT_ONCE = 20_000, 24
_PAIR_COST = 5_000
"""In characters, as `compute` counts work."""


class Detector:
    def __init__(self, embedder: Embedder) -> None:
        self.embedder = embedder
        self._anchors: tuple[Anchors, Anchors] | None = None
        self._cache: OrderedDict[int, Vector] = OrderedDict()
        """By hash, so that nobody's words outlast their erasure here."""

    async def scores(
        self, texts: Sequence[str], vectors: Sequence[Sequence[float]], near: Mapping[int, Collection[int]]
    ) -> dict[Pair, float]:
        """Log-odds that the later of a pair replaces the earlier. The texts are in order, and `near` pairs them."""
        pairs, rows = await self.signals(texts, vectors, partial(closest, near))
        if not pairs:
            return {}
        hidden, hidden_bias, output, bias = _weights()
        return dict(zip(pairs, ((rows @ hidden + hidden_bias).clip(0) @ output + bias).tolist(), strict=True))

    async def signals(
        self, texts: Sequence[str], vectors: Sequence[Sequence[float]], pick: Callable[[Sequence[Gist]], list[Pair]]
    ) -> tuple[list[Pair], Vector]:
        """The pairs that were picked, and a row for each."""
        topics, cues = self._anchors = self._anchors or anchors(await self._embedded(ANCHORS))
        cost = _PAIR_COST * len(texts)
        gists = await compute(cost, lambda: [Gist(np.array(each, np.float32), topics) for each in vectors])
        pairs = await compute(cost, lambda: pick(gists))
        read = {place for pair in pairs for place in pair}
        parts = await compute(cost, lambda: {place: clauses(texts[place]) for place in read})
        every = [clause for own in parts.values() for clause in own]
        words = await self._embedded(word for clause in every for word in clause.words)
        framed = await compute(cost, lambda: [clause.read(words, topics, cues) for clause in every])
        frames = await self._embedded(framed)

        def rows() -> Vector:
            for clause, frame in zip(every, framed, strict=True):
                clause.gist = Gist(frames[frame], topics)
            readings = {place: Reading(gists[place], own) for place, own in parts.items()}
            return np.array([signals(readings[old], readings[new]) for old, new in pairs], np.float32)

        return pairs, await compute(cost, rows)

    async def _embedded(self, texts: Iterable[str]) -> dict[str, Vector]:
        wanted = set(texts)
        found = {text: self._cache.pop(hash(text)) for text in wanted if hash(text) in self._cache}
        missing = sorted(wanted - found.keys(), key=len)
        for start in range(0, len(missing), _EMBEDDED_AT_ONCE):  # A few at a time, so that no write waits for them.
            some = missing[start : start + _EMBEDDED_AT_ONCE]
            found.update(zip(some, await self.embedder.embed_passages(some), strict=True))
        self._cache.update((hash(text), vector) for text, vector in found.items())
        while len(self._cache) > _CACHED:
            self._cache.popitem(last=False)
        return found


def closest(near: Mapping[int, Collection[int]], gists: Sequence[Gist]) -> list[Pair]:
    pairs = set()
    for own, others in near.items():
        ranked = sorted(((gists[own].affinity(gists[other]), other) for other in others), reverse=True)
        close = [other for affinity, other in ranked if affinity >= _CLOSE]
        pairs.update([(other, own) for other in close if other < own][:_READ])
        pairs.update([(own, other) for other in close if other > own][:_READ])
    return sorted(pairs)


def chosen(scores: Mapping[tuple[Key, Key], float]) -> list[tuple[Key, Key]]:
    """The pairs to link. News of a change seems to fit several earlier statements, and mostly means only the best."""
    best: dict[Key, float] = defaultdict(float)
    for (_, new), score in scores.items():
        best[new] = max(best[new], score)
    return [(old, new) for (old, new), score in scores.items() if score >= min(best[new], _SURE)]


@cache
def _weights() -> list[Vector]:
    return [np.array(layer, np.float32) for layer in json.loads(WEIGHTS.read_text(encoding="utf-8"))]

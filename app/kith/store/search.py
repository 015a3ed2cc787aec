"""Asks the vector and full-text indexes for the passages worth ranking."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, NamedTuple

import numpy as np
from neo4j.vector import Vector as WireVector

from kith.domain.entries import EntryStatus
from kith.domain.generations import Generation
from kith.domain.indexing import Scope
from kith.domain.passages import Vector
from kith.domain.periods import Period
from kith.domain.ranking import Candidate
from kith.domain.times import micros
from kith.store import lucene
from kith.store.database import Runner
from kith.store.passages import value_token
from kith.store.statements import Statement
from kith.store.vectors import VectorStatement

COUNTED_UP_TO = 2000
"""Counting a word's passages stops here. By then it is known to be common."""


class _Found(NamedTuple):
    rows: list[Any]
    reached: int
    size: int
    names: list[tuple[str, str]]


_NEAREST = VectorStatement("search/nearest", _Found)
_BY_WORDS = VectorStatement("search/by_words", _Found)
_EXACT = VectorStatement("search/exact", _Found)
_RELATED = VectorStatement("search/related", _Found)
_FREQUENCIES = Statement("search/frequencies", tuple[int, list[int]])
_SUPERSEDED = value_token(EntryStatus.SUPERSEDED)


@dataclass(frozen=True, slots=True)
class Nominees:
    _rows: list[Any]
    """Each has a Candidate's fields. Where the statement was not given the question, a vector stands for the cosine."""
    reached: int
    """How many passages the index gave, in the scope or not."""
    size: int
    """How many passages the space has."""
    names: Mapping[str, str]
    """The labels of their entities."""

    def owners(self) -> int:
        return len({row[0] for row in self._rows})

    def candidates(self, question: Vector) -> list[Candidate]:
        rows = self._rows
        if not rows or isinstance(rows[0][2], float):
            return list(map(Candidate._make, rows))
        vectors = np.frombuffer(b"".join([row[2].raw() for row in rows]), ">f4").reshape(len(rows), -1)
        cosines = (vectors.astype(np.float32) @ question).tolist()
        return [Candidate(row[0], row[1], cosine, *row[3:]) for row, cosine in zip(rows, cosines, strict=True)]


class Indexes:
    """The indexes, as far as one scope goes."""

    def __init__(self, runner: Runner, org: str, scope: Scope, generation: Generation) -> None:
        self._runner = runner
        self._scope = scope
        self._parameters = {
            "org": org,
            "space": scope.space,
            "generation": generation.number,
            "dimensions": generation.dimensions,
            "marks": [value_token(mark) for mark in scope.marks] or None,
            "entity": scope.entity,
            "since": _micros(scope.since),
            "until": _micros(scope.until),
            "alive_at": _micros(scope.alive_at),
            "ended_by": _micros(scope.ended_by),
            "superseded": _SUPERSEDED,
            **{facet.value: [value_token(value) for value in values] for facet, values in scope.facets.items()},
        }

    async def nearest(self, vector: Vector, each: int) -> Nominees:
        """Of the `each` passages nearest in meaning, those that also have the scope's marks and entity."""
        return _nominees(await _NEAREST.one(self._runner, vector=WireVector(vector), each=each, **self._parameters))

    async def by_words(self, weights: Mapping[str, float], periods: Sequence[Period], each: int) -> Nominees:
        words = lucene.by_words(self._scope, weights, periods)
        return _nominees(await _BY_WORDS.one(self._runner, words=words, each=each, **self._parameters))

    async def exact(self, vector: Vector, each: int, most: int) -> Nominees | None:
        """The nearest memories, by comparing every passage in the scope. None if there are `most` or more."""
        everything = lucene.in_scope(self._scope)
        found = await _EXACT.first(
            self._runner, vector=WireVector(vector), everything=everything, each=each, most=most, **self._parameters
        )
        return found and _nominees(found)

    async def related(self, places: Sequence[tuple[str, int]], owners: Collection[str]) -> Nominees:
        """The first passages of the memories at these places in their sessions, and of these with their successors."""
        return _nominees(await _RELATED.one(self._runner, places=places, owners=list(owners), **self._parameters))


async def frequencies(runner: Runner, org: str, space: str, terms: Sequence[str]) -> tuple[int, dict[str, int]]:
    """The size of a space, and how many of its passages hold each term."""
    queries = [f"+space:{space} +words:{lucene.quoted(term)}" for term in terms]
    size, counts = await _FREQUENCIES.one(runner, org=org, space=space, queries=queries, most=COUNTED_UP_TO)
    return size, dict(zip(terms, counts, strict=True))


def _nominees(found: _Found) -> Nominees:
    rows, reached, size, names = found
    # A passage that is being deleted reads as nulls.
    whole = [row for row in rows if None not in (row[0], row[1], row[3], row[4], row[7]) and row[2] is not None]
    return Nominees(whole, reached, size, dict(names))


def _micros(moment: datetime | None) -> int | None:
    return None if moment is None else micros(moment)

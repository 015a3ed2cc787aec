"""Asks the vector and full-text indexes for the passages worth ranking."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from neo4j.vector import Vector as WireVector

from kith.domain.entries import EntryStatus
from kith.domain.indexing import Scope
from kith.domain.passages import Vector
from kith.domain.ranking import Candidate
from kith.domain.times import micros
from kith.store import lucene
from kith.store.database import Runner
from kith.store.passages import value_token
from kith.store.statements import Statement

COUNTED_UP_TO = 2000
"""Counting a word's passages stops here. By then it is known to be common."""


@dataclass(frozen=True, slots=True)
class _Found:
    size: int
    reached: int
    rows: list[Any]
    """Each says whether the meaning arm found it, and then holds a Candidate's fields."""
    names: list[tuple[str, str]]


@dataclass(frozen=True, slots=True)
class Nominees:
    candidates: list[Candidate]
    names: dict[str, str]
    """The labels of their entities."""
    size: int
    """How many passages the space has."""
    reached: int
    """How many passages the search by meaning went through."""
    owners: int
    """How many memories in the scope it found among them."""


_NEAREST = Statement("search/nearest", _Found)
_EXACT = Statement("search/exact", _Found)
_RELATED = Statement("search/related", _Found)
_FREQUENCIES = Statement("search/frequencies", tuple[int, list[int]])
_SUPERSEDED = value_token(EntryStatus.SUPERSEDED)


async def nearest(
    runner: Runner, org: str, scope: Scope, vector: Vector, weights: Mapping[str, float], each: int
) -> Nominees:
    """The best `each` passages from either index. Those nearest in meaning may still fail a mark or an entity."""
    return await _ask(_NEAREST, runner, org, scope, vector, words=lucene.by_words(scope, weights), each=each)


async def exact(
    runner: Runner, org: str, scope: Scope, vector: Vector, weights: Mapping[str, float], each: int, most: int
) -> Nominees:
    """Like `nearest`, but by comparing every passage in the scope. It finds nothing if there are `most` or more."""
    everything = lucene.in_scope(scope)
    return await _ask(
        _EXACT,
        runner,
        org,
        scope,
        vector,
        words=lucene.by_words(scope, weights),
        everything=everything,
        each=each,
        most=most,
    )


async def related(
    runner: Runner, org: str, scope: Scope, vector: Vector, places: Sequence[tuple[str, int]], owners: Collection[str]
) -> Nominees:
    """The first passages of the memories at these places in their sessions, and of these with their replacements."""
    return await _ask(_RELATED, runner, org, scope, vector, places=places, owners=list(owners))


async def frequencies(runner: Runner, org: str, space: str, terms: Sequence[str]) -> tuple[int, dict[str, int]]:
    """The size of a space, and how many of its passages hold each term."""
    queries = [f"+space:{space} +words:{lucene.quoted(term)}" for term in terms]
    size, counts = await _FREQUENCIES.one(runner, org=org, space=space, queries=queries, most=COUNTED_UP_TO)
    return size, dict(zip(terms, counts, strict=True))


async def _ask(
    statement: Statement[_Found], runner: Runner, org: str, scope: Scope, vector: Vector, **parameters: object
) -> Nominees:
    facets = {facet.value: [value_token(value) for value in values] for facet, values in scope.facets.items()}
    found = await statement.one(
        runner,
        org=org,
        space=scope.space,
        vector=WireVector(vector),
        marks=[value_token(mark) for mark in scope.marks] or None,
        entity=scope.entity,
        since=_micros(scope.since),
        until=_micros(scope.until),
        alive_at=_micros(scope.alive_at),
        ended_by=_micros(scope.ended_by),
        superseded=_SUPERSEDED,
        **facets,
        **parameters,
    )
    # A passage that is being deleted reads as nulls.
    whole = [row for row in found.rows if None not in row[:6] and row[8] is not None]
    owners = len({row[1] for row in whole if row[0]})
    return Nominees([Candidate(*row[1:]) for row in whole], dict(found.names), found.size, found.reached, owners)


def _micros(moment: datetime | None) -> int | None:
    return None if moment is None else micros(moment)

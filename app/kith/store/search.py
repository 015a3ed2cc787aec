"""Asks the vector and full-text indexes for the passages worth ranking."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime

from neo4j.vector import Vector as WireVector

from kith.domain.entries import EntryStatus
from kith.domain.indexing import Facet, Scope
from kith.domain.passages import Vector
from kith.domain.ranking import Candidate
from kith.domain.times import micros
from kith.store.database import Runner
from kith.store.passages import time_term, value_token
from kith.store.statements import Statement

COUNTED_UP_TO = 2000
"""Counting a word's passages stops here. By then it is known to be common."""

_Row = tuple[str, int, float, str, int, str | None, int | None, list[str], str | None, bool]


@dataclass(frozen=True, slots=True)
class _Found:
    size: int
    reached: int
    owners: int
    rows: list[_Row]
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
    return await _ask(_NEAREST, runner, org, scope, vector, words=_words(scope, weights), each=each)


async def exact(
    runner: Runner, org: str, scope: Scope, vector: Vector, weights: Mapping[str, float], each: int, most: int
) -> Nominees:
    """Like `nearest`, but by comparing every passage in the scope. It finds nothing if there are `most` or more."""
    everything = _conditions(scope)
    return await _ask(
        _EXACT, runner, org, scope, vector, words=_words(scope, weights), everything=everything, each=each, most=most
    )


async def related(
    runner: Runner, org: str, scope: Scope, vector: Vector, places: Sequence[tuple[str, int]], owners: Collection[str]
) -> Nominees:
    """The first passages of the memories at these places in their sessions, and of these with their replacements."""
    return await _ask(_RELATED, runner, org, scope, vector, places=places, owners=list(owners))


async def frequencies(runner: Runner, org: str, space: str, terms: Sequence[str]) -> tuple[int, dict[str, int]]:
    """The size of a space, and how many of its passages hold each term."""
    queries = [f"+space:{space} +words:{_quoted(term)}" for term in terms]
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
    candidates = [Candidate(*row) for row in found.rows]
    return Nominees(candidates, dict(found.names), found.size, found.reached, found.owners)


def _micros(moment: datetime | None) -> int | None:
    return None if moment is None else micros(moment)


def _quoted(term: str) -> str:
    """A term as Lucene's query syntax reads it literally."""
    escaped = term.replace("\\", "\\\\").replace('"', '\\"')
    return f'"{escaped}"'


def _words(scope: Scope, weights: Mapping[str, float]) -> str | None:
    """A query that scores a passage by the weights of the terms that it holds.

    Lucene's own scores draw on every organization's words, so they would let one tenant move another's results and
    learn of its vocabulary. A range scores a constant, and a range of one term matches just that term.
    """
    if not weights:
        return None
    terms = " ".join(f"[{_quoted(term)} TO {_quoted(term)}]^{weight:.3f}" for term, weight in weights.items())
    return f"+({_conditions(scope)})^0 +words:({terms})"


def _conditions(scope: Scope) -> str:
    """The scope as a Lucene query, made only of tokens and the store's own ids."""
    space = scope.space
    first, last = f"{space}0", f"{space}9"
    clauses = [f"+space:{space}", *(f"+marks:{value_token(mark)}" for mark in scope.marks)]
    clauses += [_any_of(facet, values) for facet, values in scope.facets.items()]
    if scope.entity:
        clauses.append(f"+entities:{_quoted(scope.entity)}")
    if scope.since or scope.until:
        since = time_term(space, scope.since) if scope.since else first
        until = time_term(space, scope.until) if scope.until else last
        clauses.append(f"+at_term:[{since} TO {until}}}")
    if scope.alive_at:
        clauses.append(f"-ends_term:[{first} TO {time_term(space, scope.alive_at)}]")
    if scope.ended_by:
        clauses.append(f"+ends_term:[{first} TO {time_term(space, scope.ended_by)}]")
    return " ".join(clauses)


def _any_of(facet: Facet, values: Sequence[str]) -> str:
    return f"+{facet}:({' '.join(map(value_token, values)) or 'none'})"

"""Asks the vector and full-text indexes for the passages worth ranking."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any, NamedTuple

from neo4j.vector import Vector as WireVector

from kith.core.time import micros, now
from kith.core.vectors import Vector
from kith.db.database import Runner
from kith.db.statements import Statement
from kith.search.models import SUPERSEDED, Facet, Scope
from kith.search.periods import Period
from kith.search.ranking import Candidate, Role
from kith.search.repository import lucene
from kith.search.repository.passages import value_token
from kith.search.repository.vectors import VectorStatement

COUNTED_UP_TO = 2000
"""Counting a word's passages stops here. By then it is known to be common."""
_NEWEST_AMONG = 2000
"""The newest mentions, or entries of a large company's people, are looked for among so many."""


class _Found(NamedTuple):
    rows: list[Any]
    """Each holds a Candidate's fields, and then whether the search by meaning found it."""
    reached: int
    outside: int
    size: int
    names: list[tuple[str, str]]


_NEAREST = VectorStatement("search/nearest", _Found)
_NEAREST_IN_SPACE = VectorStatement("search/nearest_in_space", _Found)
_EXACT = VectorStatement("search/exact", _Found)
_RELATED = VectorStatement("search/related", _Found)
_MATCHES = Statement("search/matches", tuple[int, list[int]])
_NEWEST = Statement("search/newest", tuple[str, list[tuple[str, str]]])
_FILLED = Statement("search/filled", str)
_LATEST_TURNS = Statement("search/latest_turns", str)
_ROLES = {value_token(role): role for role in Role}
_SUPERSEDED = value_token(SUPERSEDED)


@dataclass(frozen=True, slots=True)
class IndexResults:
    candidates: list[Candidate]
    names: Mapping[str, str]
    """The labels of their entities, and of those that the question may mention."""
    sizes: Mapping[str, int]
    """How many passages the scope's spaces have, by the first of them."""
    reached: int
    """How many passages the search by meaning went through."""
    owners: int
    """How many memories in the scope it found among them."""
    outside: int
    """How many candidates are not in the scope."""


class Indexes:
    """The indexes, as far as one scope and one question's vector go."""

    def __init__(
        self, runner: Runner, org: str, generation: int, scope: Scope, vector: Vector, mentioned: str | None = None
    ) -> None:
        """`mentioned` is a query from `entity_terms`, for more entities to name."""
        self._runner = runner
        self.scope = scope
        self._parameters = _parameters(org, scope) | {
            "generation": generation,
            "vector": WireVector(vector),
            "mentioned": mentioned if scope.by_name else None,
            "superseded": _SUPERSEDED,
        }

    async def nearest(
        self,
        weights: Mapping[str, float],
        periods: Sequence[Period],
        each: int,
        by_words: int,
        *,
        filtering: bool,
        sole: bool = False,
    ) -> IndexResults:
        """Those of the nearest `each` passages, and of the best so many `by_words`, that are in the scope.

        Without `filtering` they are the whole space's best, in a time that hardly grows with the space. With it, the
        indexes choose within the scope, though the one for vectors cannot tell marks. Nor can it tell which
        entities a passage has if it has several, and with `sole` it passes over those.
        """
        words = lucene.by_words(self.scope, weights, periods) if weights else None
        if words and (filtering or len(self.scope.spaces) != 1):
            words = lucene.within(self.scope, words)
        worth_filtering = filtering and not (self.scope.marks and replace(self.scope, marks=()).broad)
        statement = _NEAREST if worth_filtering else _NEAREST_IN_SPACE
        sizes = {"each": each, "by_words": by_words, "several": [] if sole else ["several"]}
        found = await statement.one(self._runner, words=words, **sizes, **self._parameters)
        return _nominees(self.scope, found)

    async def exact(self, each: int, most: int) -> IndexResults | None:
        """The nearest memories, by comparing every passage in the scope. None if there are `most` or more."""
        everything = lucene.unscored(lucene.in_scope(self.scope))
        found = await _EXACT.first(self._runner, everything=everything, each=each, most=most, **self._parameters)
        return found and _nominees(self.scope, found)

    async def by_words(self, weights: Mapping[str, float], each: int, most: int) -> IndexResults:
        """The nearest memories among the `most` passages in the scope that have the most of the question's words."""
        best = f"+{lucene.unscored(lucene.in_scope(self.scope))} {lucene.by_words(self.scope, weights, ())}"
        found = await _EXACT.one(self._runner, everything=best, each=each, most=most, part=True, **self._parameters)
        return _nominees(self.scope, found)

    async def related(self, places: Sequence[tuple[str, int]], owners: Collection[str]) -> IndexResults:
        """The first passages of the memories at these places in their sessions, and of these with their successors."""
        return _nominees(
            self.scope, await _RELATED.one(self._runner, places=places, owners=list(owners), **self._parameters)
        )


async def frequencies(
    runner: Runner, org: str, spaces: Sequence[str], terms: Sequence[str]
) -> tuple[int, dict[str, int]]:
    """The size of some spaces together, and how many of their passages hold each term."""
    queries = [f"{lucene.in_spaces(spaces)} +words:{lucene.quoted(term)}" for term in terms]
    size, counts = await matches(runner, org, spaces, queries, COUNTED_UP_TO)
    return size, dict(zip(terms, counts, strict=True))


async def matches(
    runner: Runner, org: str, spaces: Sequence[str], queries: Sequence[str], most: int
) -> tuple[int, list[int]]:
    """The size of some spaces together, and how many passages match each full-text query, up to `most`."""
    return await _MATCHES.one(
        runner, org=org, spaces=list(spaces), queries=list(map(lucene.unscored, queries)), most=most
    )


async def latest_turns(runner: Runner, org: str, scope: Scope, most: int) -> list[str]:
    audiences = scope.facets.get(Facet.AUDIENCE)
    return await _LATEST_TURNS.all(
        runner,
        org=org,
        spaces=list(scope.spaces),
        audience=None if audiences is None else list(map(value_token, audiences)),
        roles=[value_token(Role.STANDING), value_token(Role.CONTACT)],
        most=most,
    )


async def newest(runner: Runner, org: str, scope: Scope, most: int) -> list[tuple[str, dict[str, str]]]:
    """The newest entries of a scope that has a lead, each with the names of its entities."""
    words = lucene.unscored(lucene.in_scope(scope)) if scope.mentioning else None
    found = await _NEWEST.all(runner, words=words, most=most, read=_NEWEST_AMONG, **_parameters(org, scope))
    return [(owner, dict(names)) for owner, names in found]


async def filled(runner: Runner, org: str, spaces: Sequence[str]) -> list[str]:
    """Those of these spaces that hold something, in order."""
    return await _FILLED.all(runner, org=org, spaces=spaces)


def _parameters(org: str, scope: Scope) -> dict[str, object]:
    return {
        "org": org,
        "spaces": list(scope.spaces),
        "space": scope.spaces[0] if len(scope.spaces) == 1 else None,
        "collected": not scope.spaces or None,
        "marks": [value_token(mark) for mark in scope.marks] or None,
        "entities": list(scope.entities) or None,
        "nobodys": scope.nobodys or None,
        "since": _micros(scope.since),
        "until": _micros(scope.until),
        "alive_at": _micros(scope.alive_at),
        "ended_by": _micros(scope.ended_by),
        **({"employer": staff.id, "records": staff.records, "employed_at": now()} if (staff := scope.staff_of) else {}),
        **{facet.value: [value_token(value) for value in values] for facet, values in scope.facets.items()},
    }


def _nominees(scope: Scope, found: _Found) -> IndexResults:
    # A passage that is being deleted reads as nulls.
    whole = [row for row in found.rows if None not in row[:5] and row[7] is not None]
    owners = len({row[0] for row in whole if row[-1]})
    candidates = [Candidate._make((*row[:10], _ROLES.get(row[10]), row[11], scope.lead)) for row in whole]
    return IndexResults(
        candidates, dict(found.names), dict.fromkeys(scope.spaces[:1], found.size), found.reached, owners, found.outside
    )


def _micros(moment: datetime | None) -> int | None:
    return None if moment is None else micros(moment)

"""Gathers a search's candidates from the indexes."""

import asyncio
from collections.abc import Awaitable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from operator import attrgetter
from typing import TypeVar

from kith.core.vectors import Vector
from kith.db.database import Runner
from kith.ml.calibration import Scale
from kith.search.models import Facet, Scope
from kith.search.periods import Period
from kith.search.ranking import Candidate, Role
from kith.search.repository.indexes import Indexes, IndexResults

T = TypeVar("T")

_EACH_ARM = 20
"""Candidates from each index, or half as many again as were asked for. Most of a search's time grows with them."""
_FEW_EACH_ARM = {Role.STANDING: 3, Role.AGENT: 6}
"""These turns get one for so many hits. An agent's long answers would crowd out what the person said."""
_STRAYS = 0.25
"""If more than this share of both arms' candidates fall outside a broad scope, the indexes filter after all."""
_FEW = 2000
"""So few passages are quicker to compare one by one than to find by widening the search."""
_WIDEST = 100
"""A search is widened to at most this many times its candidates, and then compares all that is in its scope."""
_SOME = 5
"""So many memories are enough from a scope that only adds to the others."""
_MENTIONS, _STAFF_WIDTHS = 3, (1, 8, 64)
"""How many times their quota are read of mentions, and of entries that may be about a large company's people."""
_EVERYTHING = 2**31 - 1


def quota(limit: int, role: Role | None = None) -> int:
    """How many candidates each index gives for a search of `limit` hits."""
    return max(5, limit // _FEW_EACH_ARM[role]) if role in _FEW_EACH_ARM else max(_EACH_ARM, limit * 3 // 2)


@dataclass(frozen=True, slots=True)
class CandidatePool:
    """Each passage once, as it was first retrieved."""

    candidates: Sequence[Candidate]
    names: Mapping[str, str]
    sizes: Mapping[str, int]
    """How many passages each scope's spaces have, by the first of them."""

    @classmethod
    def of(cls, found: Sequence["IndexResults | CandidatePool"]) -> "CandidatePool":
        candidates = {each[:2]: each for some in reversed(found) for each in some.candidates}
        names = {entity: name for some in found for entity, name in some.names.items()}
        return cls(list(candidates.values()), names, {key: n for some in found for key, n in some.sizes.items()})

    def adding_to(self, known: "CandidatePool", most: int) -> "CandidatePool":
        """Those that are `known` already, and of the others the nearest passage of each of `most` memories."""
        old = {each[:2] for each in known.candidates}
        nearest: dict[str, Candidate] = {}
        for each in sorted(self.candidates, key=attrgetter("similarity"), reverse=True):
            if each[:2] not in old:
                nearest.setdefault(each.owner, each)
        new = list(nearest.values())[:most]
        return replace(self, candidates=[each for each in self.candidates if each[:2] in old] + new)

    def without(self, entities: Iterable[str]) -> "CandidatePool":
        dropped = set(entities)
        return replace(self, candidates=[each for each in self.candidates if dropped.isdisjoint(each.entities)])


@dataclass(frozen=True, slots=True)
class CandidateRetriever:
    """For one question, with the `weights` of its terms and the `times` that it names."""

    reads: Runner
    org: str
    generation: int
    weights: Mapping[str, float]
    times: Sequence[Period]
    limit: int
    scale: Scale

    async def nearest(self, scopes: Sequence[Scope], vector: Vector, mentioned: str | None = None) -> CandidatePool:
        def indexes(scope: Scope, *roles: Role) -> Indexes:
            scope = replace(scope, facets={**scope.facets, Facet.TYPE: roles}) if roles else scope
            return Indexes(self.reads, self.org, self.generation, scope, vector, mentioned)

        async def search(scope: Scope) -> list[IndexResults]:
            if scope.lead:
                return await self._some(indexes(scope))
            if not scope.by_role:
                return await self._enough(indexes(scope))
            own = self._enough(indexes(scope, Role.CONTACT, Role.NOTE))
            lasting = replace(scope, alive_at=None)  # Turns do not lapse, and each condition slows both indexes.
            few = [self._few(indexes(lasting, role), quota(self.limit, role)) for role in _FEW_EACH_ARM]
            found = [some for each in await asyncio.gather(own, *few) for some in each]
            short = len({each.owner for some in found for each in some.candidates}) < self.limit
            if short and any(some.reached >= quota(self.limit, Role.AGENT) for some in found[-len(few) :]):
                found += await self._enough(indexes(scope, *_FEW_EACH_ARM))
            return found

        return self._pool([some for found in await _all(map(search, scopes)) for some in found])

    async def related(
        self, scopes: Sequence[Scope], vector: Vector, places: Sequence[tuple[str, int]], owners: Collection[str]
    ) -> CandidatePool:
        each_scope = (
            Indexes(self.reads, self.org, self.generation, scope, vector) for scope in scopes if not scope.lead
        )
        return self._pool(await _all(indexes.related(places, owners) for indexes in each_scope))

    def _pool(self, found: Sequence[IndexResults]) -> CandidatePool:
        """The indexes give the model's own cosines, and nothing past here sees them."""
        pool = CandidatePool.of(found)
        if self.scale == Scale():
            return pool
        return replace(pool, candidates=[c._replace(similarity=self.scale(c.similarity)) for c in pool.candidates])

    async def _few(self, indexes: Indexes, each: int) -> list[IndexResults]:
        return [await indexes.nearest(self.weights, self.times, each, each, filtering=True)]

    async def _some(self, indexes: Indexes) -> list[IndexResults]:
        """A scope that only adds to the others is never gone through whole, unless it is small."""
        each, scope = quota(self.limit), indexes.scope
        if scope.mentioning:
            return [await indexes.by_words(self.weights, each, _MENTIONS * each)]
        for width in _STAFF_WIDTHS if scope.staff_of else [1]:
            wide = min(each * width, _FEW)
            found = await indexes.nearest(self.weights, self.times, wide, wide, filtering=not scope.broad)
            if found.reached < wide or found.owners >= min(self.limit, _SOME):
                return [found]
        if scope.staff_of:
            return [found]
        few = await indexes.exact(each, _FEW)
        return [found, few or await indexes.nearest({}, (), each, each, filtering=True, sole=True)]

    async def _enough(self, indexes: Indexes) -> list[IndexResults]:
        """Ask the indexes, and look further if what they did not filter, or one long text, crowded out the rest."""
        each = quota(self.limit)
        if indexes.scope.broad:
            found = await indexes.nearest(self.weights, self.times, each, each, filtering=False)
            if found.outside <= 2 * each * _STRAYS and (found.reached < each or found.owners >= self.limit):
                return [found]
        width, by_words = 1, each
        while True:
            found = await indexes.nearest(self.weights, self.times, each * width, by_words, filtering=True)
            if found.reached < each * width or found.owners >= self.limit:
                return [found]
            if width == 1 and (few := await indexes.exact(each, _FEW)):
                return [found, few]
            if width == _WIDEST:
                return [found, await indexes.exact(each, _EVERYTHING) or found]
            # As far as `each` memories would lie, at the rate that they were found so far.
            width = min(width * max(each // (found.owners or 1), 3), _WIDEST)
            # The full-text index applies the whole filter, so only long texts can crowd it.
            if found.reached - found.outside > 2 * found.owners:
                by_words = each * width


async def _all(calls: Iterable[Awaitable[T]]) -> list[T]:
    """Most searches have one scope, and are spared a task."""
    waiting = list(calls)
    return [await waiting[0]] if len(waiting) == 1 else await asyncio.gather(*waiting)

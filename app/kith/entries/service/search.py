"""Searching entries."""

from dataclasses import replace

from kith.core.caller import Caller, Permission
from kith.core.errors import Invalid
from kith.core.offload import compute
from kith.core.time import now
from kith.entities.service.entities import Entities
from kith.entries import indexing
from kith.entries.indexing import Wording
from kith.entries.models import Entry, EntryFilter, EntryHit, SearchInput
from kith.entries.repository import storage as entries
from kith.search.models import Scope
from kith.search.ranking import RERANKED
from kith.search.service.backend import SearchBackend, SearchService


class Search(SearchService):
    def __init__(self, backend: SearchBackend, entities: Entities) -> None:
        super().__init__(backend)
        self._entities = entities

    async def entries(self, caller: Caller, asked: SearchInput) -> list[EntryHit]:
        caller.require(Permission.READ)
        self._limits.check_page(asked.limit, "limit")
        if not asked.query.strip():
            raise Invalid("Say what to search for. To see entries without a question, list them.", field="query")
        scopes = await self._scopes(caller, asked.filter)
        if not scopes or not asked.limit:
            return []
        wanted = max(asked.limit, RERANKED) if asked.rerank else asked.limit
        ranked = await self._retriever.rank(caller, scopes, asked.query, wanted, by_name=True)

        stored = await entries.by_ids(self._reads, caller.org, [hit.owner for hit in ranked.hits[:wanted]])
        # An entry may have been archived or purged since the indexes answered.
        found = {i: e for i, e in stored.items() if e.status in asked.filter.wanted_statuses and not e.purged}
        hits = [hit for hit in ranked.hits if hit.owner in found]
        if asked.rerank:
            best = [(found[hit.owner], hit.ordinal) for hit in hits[:RERANKED]]
            size = sum(Wording.of(entry).size() for entry, _ in best)
            texts = await compute(size, lambda: [_passage(entry, ordinal) for entry, ordinal in best])
            hits = list(await self._retriever.rerank(replace(ranked, hits=hits), texts))
        return [EntryHit(hit.score, found[hit.owner]) for hit in hits[: asked.limit]]

    async def _scopes(self, caller: Caller, wanted: EntryFilter) -> list[Scope]:
        """None at all if the filter names an entity or a user that does not exist, or two that differ."""
        named: set[str | None] = set()
        if wanted.entity_id is not None:
            entity = await self._entities.get(caller, wanted.entity_id)
            named.add(entity.id if entity else None)
        if wanted.user_id is not None:
            named.add(await self._entities.id_of_user(caller, wanted.user_id))
        if None in named or len(named) > 1:
            return []
        return indexing.scopes(caller.org, wanted, next(iter(named), None), now())


def _passage(entry: Entry, ordinal: int) -> str:
    texts = Wording.of(entry).texts()
    return texts[min(ordinal, len(texts) - 1)]

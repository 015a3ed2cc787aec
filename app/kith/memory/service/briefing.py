"""The one call that an agent makes before it acts."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace

from kith.coordination import repository as intents
from kith.core.caller import Caller, Permission
from kith.core.concurrency.offload import compute
from kith.core.errors import Invalid
from kith.core.pagination import Window
from kith.core.time import now
from kith.db.backend import Backend, Service
from kith.entries.models import EntryFilter, EntryStatus, EntryType, SearchInput
from kith.entries.repository import lists
from kith.memory.briefing import MAX_TOKENS, MIN_TOKENS, Briefing, brief
from kith.memory.models import BriefingInput, MemoryHit, MemoryKind
from kith.memory.scopes import Reach, Somebody, usual_kinds
from kith.memory.service.search import Search
from kith.notebooks.models.agents import NotebookBounds
from kith.notebooks.models.notes import Note, NoteScope
from kith.notebooks.models.readers import sight_of
from kith.notebooks.repository import note_lists

_TOKENS_AN_ITEM = 40
"""About the least that one costs, which says how many are worth fetching."""
_MOST_KEYS = 5
_FACTS = EntryFilter(
    types=[each for each in EntryType if each is not EntryType.INTENT],
    statuses=[EntryStatus.ACTIVE, EntryStatus.RESOLVED],
)


class Briefings(Service):
    def __init__(self, backend: Backend, search: Search, bounds: NotebookBounds) -> None:
        super().__init__(backend)
        self._search = search
        self._bounds = bounds

    async def brief(self, caller: Caller, asked: BriefingInput) -> Briefing:
        caller.require(Permission.READ)
        if not MIN_TOKENS <= asked.token_budget <= MAX_TOKENS:
            raise Invalid(f"The budget must be from {MIN_TOKENS} to {MAX_TOKENS} tokens.", field="token_budget")
        most = min(asked.token_budget // _TOKENS_AN_ITEM, self._limits.page)
        reach = await self._search.reach(caller, asked, all_if_unnamed=False)
        kinds = list(MemoryKind) if asked.names else usual_kinds(reach.wanted)
        reach = replace(reach, wanted=_FACTS.model_copy(update={"project": asked.project}), kinds=kinds, business=True)
        live, found, reread = await asyncio.gather(
            self._intents(reach, most), self._found(reach, asked, most), self._reread(reach)
        )
        always = [MemoryHit(note) for note in reread if note.remember_always]
        rest = list({hit.memory.id: hit for hit in (*always, *found, *map(MemoryHit, reread))}.values())
        return await compute(asked.token_budget * 4, lambda: brief(live, rest, asked.token_budget))

    async def _intents(self, reach: Reach, most: int) -> list[MemoryHit]:
        org = reach.caller.org
        if reach.somebody is None:
            wanted = EntryFilter(project=reach.wanted.project, types=[EntryType.INTENT], statuses=[EntryStatus.ACTIVE])
            return list(map(MemoryHit, (await lists.page(self._database, org, wanted, Window(most))).nodes))
        live = await intents.live(self._database, org, list(filter(None, [reach.somebody.entity_id])), now(), most)
        return [MemoryHit(intent.entry) for intent in live]

    async def _found(self, reach: Reach, asked: BriefingInput, most: int) -> Sequence[MemoryHit]:
        if asked.question is not None:
            wanted = SearchInput(query=asked.question, limit=most)
            return await self._search.find(reach.caller, asyncio.sleep(0, reach), wanted, time_zone=asked.time_zone)
        if reach.somebody and reach.somebody.entity_id is None:
            return []
        about = reach.wanted.model_copy(update={"entity_id": reach.somebody and reach.somebody.entity_id})
        return list(map(MemoryHit, (await lists.page(self._database, reach.caller.org, about, Window(most))).nodes))

    async def _reread(self, reach: Reach) -> list[Note]:
        """What the agents whose notebooks it reads would reread."""
        somebody, bound = reach.somebody or Somebody(), self._bounds.reread
        reader = replace(sight_of(reach.caller), reach=None)
        keys: Sequence[str | None] = somebody.keys[:_MOST_KEYS] or [None]
        each = [
            note_lists.to_reread(self._database, reader, agent, key, bound) for agent in reach.agents for key in keys
        ]
        reread = [note for some in await asyncio.gather(*each) for note in some]
        reread += [note for note in somebody.kept if note.agent in reach.agents][-bound:]
        return sorted(
            reread, key=lambda n: (n.remember_always, n.scope is NoteScope.PER_CONTACT, n.learned_at), reverse=True
        )

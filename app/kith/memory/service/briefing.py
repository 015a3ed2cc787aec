"""The one call that an agent makes before it acts."""

import asyncio
from collections.abc import Awaitable, Iterable, Sequence
from dataclasses import replace
from itertools import zip_longest

from kith.coordination import repository as intents
from kith.core.caller import Caller, Permission
from kith.core.concurrency.offload import compute
from kith.core.errors import Invalid
from kith.core.pagination import Window
from kith.core.time import now
from kith.db.backend import Backend, Service
from kith.entries.models import EntryFilter, EntryStatus, EntryType, SearchInput
from kith.entries.repository import lists
from kith.memory.briefing import MAX_TOKENS, MIN_TOKENS, MOST_STANDING, Briefing, bearing, brief
from kith.memory.models import BriefingInput, MemoryHit, MemoryKind
from kith.memory.scopes import Reach, Somebody, usual_kinds
from kith.memory.service.search import Search
from kith.notebooks.models.agents import NotebookBounds
from kith.notebooks.models.notes import Note, NoteScope
from kith.notebooks.models.readers import sight_of
from kith.notebooks.repository import note_lists
from kith.relations.models import FAMILY, Origin, Sight
from kith.relations.repository import relations
from kith.relations.service import from_records

_TOKENS_A_HIT, _TOKENS_AN_ITEM = 28, 8
"""About the least that a relevant hit costs, and that anything does. They say how many are worth fetching."""
_MOST_KEYS = _MOST_RELATIONS = 5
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
        least = _TOKENS_AN_ITEM if asked.question is None else _TOKENS_A_HIT
        most = min(asked.token_budget // least + 2, self._limits.page)
        reaching = asyncio.ensure_future(self._reach(caller, asked))
        if asked.question is None:
            chosen = self._latest(reaching, most)
        else:
            chosen = self._relevant(caller, reaching, asked, SearchInput(query=asked.question, limit=most))
        profile, live, found = await asyncio.gather(self._profile(reaching), self._intents(reaching, most), chosen)
        zone = asked.time_zone or caller.organization.time_zone
        size = sum(len(hit.shown.text) for hit in (*live, *found))
        return await compute(size, lambda: brief(profile, live, found, asked.token_budget, zone))

    async def _reach(self, caller: Caller, asked: BriefingInput) -> Reach:
        reach = await self._search.reach(caller, asked, all_if_unnamed=False)
        if (it := reach.somebody) and it.entity_id:
            around = await relations.steps(self._database, Sight.of(caller, conversations=False), [it.entity_id])
            reach = replace(reach, somebody=replace(it, relations=around.get(it.entity_id, it.relations)))
        kinds = list(MemoryKind) if asked.names else usual_kinds(reach.wanted)
        return replace(reach, wanted=_FACTS.model_copy(update={"project": asked.project}), kinds=kinds, business=True)

    async def _profile(self, reaching: Awaitable[Reach]) -> list[str]:
        """What the records say, and then relations. A text's are left out, as it may be about a colleague."""
        reach = await reaching
        if not ((it := reach.somebody) and it.entity_id and reach.caller.may(Permission.RECORDS)):
            return []
        columns = await from_records.profile(self._database, reach.caller, it.entity_id)
        steps = [step for step in it.relations.steps if step.origin is not Origin.TEXT]
        own = [step.sentence for step in steps if step.subject_id == it.entity_id or step.type == FAMILY]
        return [*(f"{column.capitalize()}: {value}." for column, value in columns), *own[:_MOST_RELATIONS]]

    async def _intents(self, reaching: Awaitable[Reach], most: int) -> list[MemoryHit]:
        reach = await reaching
        org = reach.caller.org
        if reach.somebody is None:
            wanted = EntryFilter(project=reach.wanted.project, types=[EntryType.INTENT], statuses=[EntryStatus.ACTIVE])
            return list(map(MemoryHit, (await lists.page(self._database, org, wanted, Window(most))).nodes))
        named, company = list(filter(None, [reach.somebody.entity_id])), reach.somebody.company
        live = await intents.around(self._database, reach.caller, named, now(), most, staff=company, nobodys=True)
        others = "one of its people" if company else "their company"
        return [MemoryHit(intent.entry, about=others if intent.related else None) for intent in live]

    async def _relevant(
        self, caller: Caller, reaching: Awaitable[Reach], asked: BriefingInput, wanted: SearchInput
    ) -> list[MemoryHit]:
        """After the notes that are remembered always."""

        async def always() -> list[MemoryHit]:
            reach = await reaching
            agents = [agent for agent in reach.agents if reach.business_space(agent) not in reach.empty]
            reread = await self._reread(replace(reach, somebody=None, agents=agents))
            return await self._search.marked(caller, [MemoryHit(note) for note in reread if note.remember_always])

        pinned, found = await asyncio.gather(always(), self._search.find(caller, reaching, wanted, asked))
        return _once(pinned, bearing(wanted.query, found))

    async def _latest(self, reaching: Awaitable[Reach], most: int) -> list[MemoryHit]:
        """After the notes that are remembered always, entries, notes and turns take turns."""
        reach = await reaching
        preferred = replace(reach, wanted=reach.wanted.model_copy(update={"types": [EntryType.PREFERENCE]}))
        entries, preferences, beside, reread, said = await asyncio.gather(
            self._entries(reach, most),
            self._entries(preferred, MOST_STANDING),
            self._search.newest_beside(reach, most),
            self._reread(reach),
            self._search.latest_turns(reach, most),
        )
        notes = list(map(MemoryHit, reread))
        always = [hit for hit, note in zip(notes, reread, strict=True) if note.remember_always]
        rows = zip_longest(_once(preferences, entries), notes, said, beside)
        return await self._search.marked(reach.caller, _once(always, (hit for row in rows for hit in row if hit)))

    async def _entries(self, reach: Reach, most: int) -> list[MemoryHit]:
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
        kept = [note for note in reversed(somebody.kept) if note.agent in reach.agents][:bound]
        placed = (pair for some in (*await asyncio.gather(*each), kept) for pair in enumerate(some))
        ordered = sorted(
            placed, key=lambda e: (not e[1].remember_always, e[1].scope is not NoteScope.PER_CONTACT, e[0])
        )
        return [note for _, note in ordered]


def _once(first: Iterable[MemoryHit], rest: Iterable[MemoryHit]) -> list[MemoryHit]:
    return list({hit.memory.id: hit for hit in (*first, *rest)}.values())

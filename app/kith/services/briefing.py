"""The one call that an agent makes before it acts."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace

from kith.domain.briefing import MAX_TOKENS, MIN_TOKENS, Briefing, brief
from kith.domain.callers import Caller, Permission
from kith.domain.entries import Entry, EntryFilter, EntryStatus, EntryType, SearchInput
from kith.domain.errors import Invalid
from kith.domain.notebooks.notes import Note, NoteScope, RecallNotesInput
from kith.domain.notebooks.readers import sight_of
from kith.domain.paging import Window
from kith.domain.people import BriefingInput
from kith.domain.times import now
from kith.services import people
from kith.services.core import Core
from kith.services.entities import Entities
from kith.services.notebooks import Notebooks
from kith.services.notebooks.agents import memory_enabled
from kith.services.offload import compute
from kith.services.search import Search
from kith.store import entry_lists, intents
from kith.store.notebooks import contacts, note_lists

_TOKENS_AN_ITEM = 40
"""About the least that one costs, which says how many are worth fetching."""
_MOST_KEYS = 5
_FACTS: list[EntryType] = [each for each in EntryType if each is not EntryType.INTENT]


class Briefings:
    def __init__(self, core: Core, entities: Entities, search: Search, notebooks: Notebooks) -> None:
        self._core = core
        self._entities = entities
        self._search = search
        self._notebooks = notebooks

    async def brief(self, caller: Caller, asked: BriefingInput) -> Briefing:
        caller.require(Permission.READ)
        if not MIN_TOKENS <= asked.token_budget <= MAX_TOKENS:
            raise Invalid(f"The budget must be from {MIN_TOKENS} to {MAX_TOKENS} tokens.", field="token_budget")
        agent, most = caller.agent(asked.agent), min(asked.token_budget // _TOKENS_AN_ITEM, self._core.limits.page)
        entity_id = asked.entity_id if asked.fields is None else await self._entities.id_by_fields(caller, asked.fields)
        found = await people.find(
            self._core.database, caller.org, entity_id, people.named_key(caller, asked), with_entries=False
        )
        entity_id = found.entity_id
        live, entries, notes = await asyncio.gather(
            intents.live(self._core.database, caller.org, [entity_id] if entity_id else [], now(), most),
            self._entries(caller, entity_id, asked.question, most),
            self._notes(caller, agent, found, asked.question),
        )
        announced = [intent.entry for intent in live]
        return await compute(asked.token_budget * 4, lambda: brief(announced, entries, notes, asked.token_budget))

    async def _entries(self, caller: Caller, entity_id: str | None, question: str | None, most: int) -> Sequence[Entry]:
        if entity_id is None:
            return []
        wanted = EntryFilter(entity_id=entity_id, types=_FACTS, statuses=[EntryStatus.ACTIVE, EntryStatus.RESOLVED])
        if question is None:
            return (await entry_lists.page(self._core.database, caller.org, wanted, Window(most))).nodes
        return [
            hit.entry
            for hit in await self._search.entries(caller, SearchInput(query=question, filter=wanted, limit=most))
        ]

    async def _notes(self, caller: Caller, agent: str | None, found: people.Found, question: str | None) -> list[Note]:
        """What the agent would reread, with the notes that are closest to the question after those it always does."""
        database, bound = self._core.database, self._notebooks.bounds.reread
        if agent is None or not caller.organization.notebooks or not await memory_enabled(database, caller.org, agent):
            return []
        own = [
            key for key in found.contact_keys[:_MOST_KEYS] if not await contacts.is_shared(database, caller.org, key)
        ]
        keys_or_nobody: Sequence[str | None] = own if own else (None,)
        reread = [
            note
            for key in keys_or_nobody
            for note in await note_lists.to_reread(database, sight_of(caller), agent, key, bound)
        ]
        if found.other_keys:
            kept = await people.kept(database, sight_of(caller), replace(found, contact_keys=[]), erasing=False)
            reread += [note for note in kept.notes if note.agent == agent and note.contact_key][-bound:]
        reread.sort(
            key=lambda note: (note.remember_always, note.scope is NoteScope.PER_CONTACT, note.learned_at), reverse=True
        )
        closest = []
        if question is not None:
            for scope, key in [*((NoteScope.PER_CONTACT, key) for key in own), (NoteScope.AGENT_GLOBAL, None)]:
                asked = RecallNotesInput(
                    agent=agent, scope=scope, query=question, contact_key=key, limit=5 if key else 3
                )
                closest += [hit.note for hit in await self._notebooks.reading.recall(caller, asked, for_a_caller=True)]
        always = [note for note in reread if note.remember_always]
        return list({note.id: note for note in (*always, *closest, *reread)}.values())

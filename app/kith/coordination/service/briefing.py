"""The one call that an agent makes before it acts."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace

from kith.coordination import repository
from kith.coordination.briefing import MAX_TOKENS, MIN_TOKENS, Briefing, brief
from kith.coordination.models import BriefingInput
from kith.core.caller import Caller, Permission
from kith.core.errors import Invalid
from kith.core.offload import compute
from kith.core.pagination import Window
from kith.core.time import now
from kith.db.backend import Backend, Service
from kith.entities.repository import key_holders
from kith.entities.service.entities import Entities
from kith.entries.models import Entry, EntryFilter, EntryStatus, EntryType, SearchInput
from kith.entries.repository import lists
from kith.entries.service.search import Search
from kith.notebooks.models.notes import Note, NoteScope, RecallNotesInput
from kith.notebooks.models.readers import sight_of
from kith.notebooks.repository import note_lists
from kith.notebooks.service import Notebooks
from kith.notebooks.service.agents import memory_enabled
from kith.notebooks.service.holdings import NotebookHoldings
from kith.privacy.service import lookup
from kith.privacy.subjects import DataSubject

_TOKENS_AN_ITEM = 40
"""About the least that one costs, which says how many are worth fetching."""
_MOST_KEYS = 5
_FACTS: list[EntryType] = [each for each in EntryType if each is not EntryType.INTENT]


class Briefings(Service):
    def __init__(self, backend: Backend, entities: Entities, search: Search, notebooks: Notebooks) -> None:
        super().__init__(backend)
        self._entities = entities
        self._search = search
        self._notebooks = notebooks

    async def brief(self, caller: Caller, asked: BriefingInput) -> Briefing:
        caller.require(Permission.READ)
        if not MIN_TOKENS <= asked.token_budget <= MAX_TOKENS:
            raise Invalid(f"The budget must be from {MIN_TOKENS} to {MAX_TOKENS} tokens.", field="token_budget")
        agent, most = caller.agent(asked.agent), min(asked.token_budget // _TOKENS_AN_ITEM, self._limits.page)
        entity_id = asked.entity_id if asked.fields is None else await self._entities.id_by_fields(caller, asked.fields)
        found = await lookup.find(self._database, caller.org, entity_id, lookup.named_key(caller, asked))
        entity_id = found.entity_id
        live, entries, notes = await asyncio.gather(
            repository.live(self._database, caller.org, [entity_id] if entity_id else [], now(), most),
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
            return (await lists.page(self._database, caller.org, wanted, Window(most))).nodes
        return [
            hit.entry
            for hit in await self._search.entries(caller, SearchInput(query=question, filter=wanted, limit=most))
        ]

    async def _notes(self, caller: Caller, agent: str | None, found: DataSubject, question: str | None) -> list[Note]:
        """What the agent would reread, with the notes that are closest to the question after those it always does."""
        database, bound = self._database, self._notebooks.bounds.reread
        if agent is None or not caller.organization.notebooks or not await memory_enabled(database, caller.org, agent):
            return []
        own = [
            key for key in found.contact_keys[:_MOST_KEYS] if not await key_holders.is_shared(database, caller.org, key)
        ]
        keys_or_nobody: Sequence[str | None] = own if own else (None,)
        reread = [
            note
            for key in keys_or_nobody
            for note in await note_lists.to_reread(database, sight_of(caller), agent, key, bound)
        ]
        if found.records:
            kept = await NotebookHoldings.read(
                database, sight_of(caller), replace(found, contact_keys=()), erasing=False
            )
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

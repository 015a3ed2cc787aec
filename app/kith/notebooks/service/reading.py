"""Reading notes: by id, in lists, in figures, and by closeness to a question."""

import asyncio
from collections.abc import Collection

from kith.core.caller import Caller, Permission
from kith.core.counts import tallies
from kith.core.errors import Invalid
from kith.core.pagination import Slice, Window
from kith.core.text.contacts import contact_key
from kith.core.time import now
from kith.entities.repository import key_holders
from kith.notebooks.changed_facts import freshest_first
from kith.notebooks.models.notes import (
    Note,
    NoteFilter,
    NoteHit,
    NoteScope,
    NoteStats,
    RecallNotesInput,
    held_facet,
    space,
)
from kith.notebooks.models.readers import EVERYONE, Reader, notebook_of, require_notebooks, sight_of, stored_filter
from kith.notebooks.repository import note_lists
from kith.notebooks.service.agents import memory_enabled
from kith.notebooks.service.analyst import Analyst
from kith.search.models import Facet, Scope
from kith.search.service.backend import SearchBackend, SearchService

_RIVALS = 10
"""So many hits beyond the limit are read, since one may be the later version of a fact."""


class Reading(SearchService):
    def __init__(self, backend: SearchBackend, analyst: Analyst) -> None:
        super().__init__(backend)
        self._analyst = analyst

    async def by_ids(self, caller: Caller, ids: Collection[str]) -> dict[str, Note]:
        return await note_lists.by_ids(self._database, sight_of(caller), ids)

    async def get(self, caller: Caller, note_id: str) -> Note | None:
        require_notebooks(caller, Permission.READ)
        return (await self.by_ids(caller, [note_id])).get(note_id)

    async def page(self, caller: Caller, wanted: NoteFilter, window: Window) -> Slice[Note]:
        return await note_lists.page(self._database, *await self._asked(caller, wanted), window)

    async def count(self, caller: Caller, wanted: NoteFilter) -> int:
        return await note_lists.count(self._database, *await self._asked(caller, wanted))

    async def stats(self, caller: Caller, wanted: NoteFilter) -> NoteStats:
        groups = await note_lists.groups(self._database, *await self._asked(caller, wanted))
        return NoteStats(
            total=sum(count for *_, count in groups),
            by_day=sorted(tallies((day, count) for day, *_, count in groups), key=lambda tally: tally.key),
            by_agent=tallies((agent, count) for _, agent, _, _, count in groups),
            by_scope=tallies((scope, count) for _, _, scope, _, count in groups),
            by_line=tallies((line, count) for *_, lines, count in groups for line in lines),
        )

    async def of_spaces(self, caller: Caller, spaces: Collection[str], window: Window) -> dict[str, Slice[Note]]:
        return await note_lists.of_spaces(self._database, sight_of(caller), spaces, window)

    async def recall(self, caller: Caller, asked: RecallNotesInput, *, for_a_caller: bool = False) -> list[NoteHit]:
        """The business notes that are held back are only for a manager, and not when they ask for somebody."""
        require_notebooks(caller, Permission.READ)
        self._limits.check_page(asked.limit, "limit")
        agent, reader, key = notebook_of(caller, asked.agent), sight_of(caller), _key(caller, asked)
        business = asked.scope is NoteScope.AGENT_GLOBAL
        if key is None and not business:
            return []
        audiences = reader.audiences
        if business and (for_a_caller or asked.contact_key or not caller.may(Permission.MANAGE)):
            audiences = (EVERYONE,)
        elif business and audiences:
            audiences = (EVERYONE, *map(held_facet, audiences))
        facets = {} if audiences is None else {Facet.AUDIENCE: audiences}
        private = not business or audiences is not None
        scope = Scope([space(caller.org, agent, asked.scope, key)], facets, alive_at=now(), private=private)
        wanted = asked.limit + _RIVALS
        allowed, ranked = await asyncio.gather(
            self._may_recall(caller.org, agent, key if asked.scope is NoteScope.PER_CONTACT else None),
            self._retriever.rank(caller, [scope], asked.query, wanted),
        )
        hits = ranked.hits[:wanted] if allowed else []
        found = await note_lists.by_ids(self._database, reader, [hit.owner for hit in hits])
        found = {note.id: note for note in found.values() if not note.set_aside}
        readable = [NoteHit(hit.score, found[hit.owner]) for hit in hits if hit.owner in found]
        closeness = {each.owner: each.similarity for each in sorted(ranked.candidates, key=lambda c: c.similarity)}
        return freshest_first(readable, closeness)[: asked.limit]

    async def _asked(self, caller: Caller, wanted: NoteFilter) -> tuple[Reader, NoteFilter, note_lists.Among]:
        require_notebooks(caller, Permission.READ)
        among = None
        if wanted.answer is not None:
            if wanted.line_id is None:
                raise Invalid("An answer is one of a counted line's, so give that line's id too.", field="line_id")
            counted = (await self._analyst.tallies(caller, [wanted.line_id])).values()
            named = (a for each in counted for a in each.answers if a.name.casefold() == wanted.answer.casefold())
            among = [source.id for answer in named for source in answer.sources]
        return sight_of(caller), stored_filter(caller, wanted), among

    async def _may_recall(self, org: str, agent: str, key: str | None) -> bool:
        shared = key is not None and await key_holders.is_shared(self._database, org, key)
        return not shared and await memory_enabled(self._database, org, agent)


def _key(caller: Caller, asked: RecallNotesInput) -> str | None:
    if asked.scope is NoteScope.PER_CONTACT:
        if asked.contact_key is None:
            raise Invalid("Notes about a person are recalled by their contact key.", field="contact_key")
        return contact_key(asked.contact_key, caller.organization.region)
    if asked.scope is NoteScope.PER_SESSION:
        if asked.session_key is None:
            raise Invalid("Working notes are recalled by their session key.", field="session_key")
        return asked.session_key
    return None

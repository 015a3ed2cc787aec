"""Declaring, renewing and ending intents.

Whether an intent is granted is decided under the organization's write lock, so racing agents take turns on any gateway.
"""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace

from kith.coordination import repository
from kith.coordination.expertise import AboutWhom
from kith.coordination.models import Declaration, DeclareIntentInput, Intent, OwnIntent
from kith.core.caller import Caller, Permission
from kith.core.errors import Conflict, Forbidden, NotFound
from kith.core.inputs import alone
from kith.core.time import now
from kith.db.backend import Backend, Service
from kith.db.database import Runner
from kith.db.idempotency import idempotency_id, repeated
from kith.db.writer import Transaction
from kith.entries import drafts
from kith.entries.models import Entry, EntryFilter, EntryStatus, EntryType, MemorizeInput, StatusInput
from kith.entries.repository import storage as entries
from kith.entries.service.memorizing import Memorizing
from kith.entries.service.reading import Entries
from kith.entries.service.statuses import Statuses


class _NotGranted(Exception):
    """Rolls back the intent, and any record that was filed to find its entities."""

    def __init__(self, others: Sequence[Intent]) -> None:
        self.others = others


class Intents(Service):
    def __init__(self, backend: Backend, entries: Entries, memorizing: Memorizing) -> None:
        super().__init__(backend)
        self._entries = entries
        self._memorizing = memorizing
        self._statuses = Statuses(backend)

    async def declare(self, caller: Caller, given: DeclareIntentInput) -> Declaration:
        caller.require(Permission.WRITE)

        async def work(transaction: Transaction) -> Declaration:
            [stored] = await self._memorizing.store(transaction, prepared)
            _, others = await self._contest(transaction, caller, stored.entry)
            if given.exclusive and not stored.repeated:
                await repository.make_exclusive(transaction, stored.entry.id)
            return Declaration(Intent(stored.entry, given.exclusive), others)

        with alone():
            prepared = await self._memorizing.prepare(caller, [given.entry()])
            return await self._decide(caller, work)

    async def renew(self, caller: Caller, own: OwnIntent) -> Declaration:
        """Announce a live intent again, which starts its time afresh."""
        caller.require(Permission.WRITE)

        async def work(transaction: Transaction) -> Declaration:
            if (entry := await _own(transaction, caller, own)).status is not EntryStatus.ACTIVE:
                raise Conflict("This intent has ended or lapsed, so others may have begun. Declare a new one.")
            if not await repeated(transaction, idempotency_id(caller, "renew_intent", own)):
                entry = (await self._memorizing.store(transaction, prepared))[0].entry
            exclusive, others = await self._contest(transaction, caller, entry)
            return Declaration(Intent(drafts.shown(caller, entry), exclusive), others)

        with alone():
            prepared = await self._memorizing.prepare(
                caller, [MemorizeInput(occurred_at=now(), author=own.author)], own.id
            )
            return await self._decide(caller, work)

    async def end(self, caller: Caller, own: OwnIntent) -> Entry:
        caller.require(Permission.WRITE)
        entry = await _own(self._database, caller, own)
        if entry.status not in (EntryStatus.ACTIVE, EntryStatus.LAPSED):
            return drafts.shown(caller, entry)
        resolved = StatusInput(id=entry.id, status=EntryStatus.RESOLVED)
        return await self._statuses.set(replace(caller, named_agent=entry.author), resolved)

    async def live(self, caller: Caller, about: AboutWhom) -> list[Intent]:
        """Every agent's live intents on one entity: the exclusive ones first, then the oldest."""
        entity_id = await self._entries.subject(caller, about.whom, EntryFilter(user_id=about.user_id))
        if entity_id is None:
            return []
        return await repository.live(self._database, caller.org, entity_id, now(), self._limits.page)

    async def _contest(self, transaction: Transaction, caller: Caller, entry: Entry) -> tuple[bool, list[Intent]]:
        """Whether an intent is exclusive, and the other agents' ones, provided that none of them blocks it."""
        [linked] = await entries.linked(transaction, caller.org, [entry.id])
        others = await repository.around(
            transaction, caller, linked.links, transaction.now, self._limits.page, entry.author
        )
        exclusive, blocked = await repository.standing(transaction, entry.id)
        if blocked:
            raise _NotGranted(others)
        return exclusive, others

    async def _decide(self, caller: Caller, work: Callable[[Transaction], Awaitable[Declaration]]) -> Declaration:
        try:
            decided = await self._writer.write(caller.org, work)
        except _NotGranted as refused:
            decided = Declaration(None, refused.others)
        return replace(decided, others=[replace(o, entry=drafts.shown(caller, o.entry)) for o in decided.others])


async def _own(runner: Runner, caller: Caller, own: OwnIntent) -> Entry:
    entry = (await entries.by_ids(runner, caller.org, [own.id])).get(own.id)
    if entry is None or entry.type is not EntryType.INTENT:
        raise NotFound("There is no intent with this id.", field="id")
    if entry.author != caller.author(own.author):
        raise Forbidden("Only the agent that declared an intent can renew or end it.")
    return entry

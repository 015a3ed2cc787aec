"""Declaring, renewing and ending intents.

Whether an intent is granted is decided under the organization's write lock, so racing agents take turns on any gateway.
"""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace

from kith.domain import drafts
from kith.domain.callers import Caller, Permission
from kith.domain.entries import Entry, EntryFilter, EntryStatus, EntryType, MemorizeInput, StatusInput
from kith.domain.errors import Conflict, Forbidden, NotFound
from kith.domain.expertise import AboutWhom
from kith.domain.inputs import alone
from kith.domain.intents import Declaration, DeclareIntentInput, Intent, OwnIntent
from kith.domain.times import now
from kith.services.core import Core
from kith.services.entries import Entries
from kith.services.memorizing import Memorizing
from kith.services.receipts import receipt_id, repeated
from kith.services.statuses import Statuses
from kith.store import entries, intents
from kith.store.database import Runner
from kith.store.writer import Transaction


class _NotGranted(Exception):
    """Rolls back the intent, and any record that was filed to find its entities."""

    def __init__(self, others: Sequence[Intent]) -> None:
        self.others = others


class Intents:
    def __init__(self, core: Core, entries: Entries, memorizing: Memorizing) -> None:
        self._database = core.database
        self._writer = core.writer
        self._limits = core.limits
        self._entries = entries
        self._memorizing = memorizing
        self._statuses = Statuses(core)

    async def declare(self, caller: Caller, given: DeclareIntentInput) -> Declaration:
        caller.require(Permission.WRITE)

        async def work(transaction: Transaction) -> Declaration:
            [stored] = await self._memorizing.store(transaction, prepared)
            _, others = await self._contest(transaction, stored.entry)
            if given.exclusive and not stored.repeated:
                await intents.make_exclusive(transaction, stored.entry.id)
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
            if not await repeated(transaction, receipt_id(caller, "renew_intent", own)):
                entry = (await self._memorizing.store(transaction, prepared))[0].entry
            exclusive, others = await self._contest(transaction, entry)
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
        return await intents.live(self._database, caller.org, [entity_id], now(), self._limits.page)

    async def _contest(self, transaction: Transaction, entry: Entry) -> tuple[bool, list[Intent]]:
        """Whether an intent is exclusive, and the other agents' ones, provided that none of them blocks it."""
        org = transaction.org
        [linked] = await entries.linked(transaction, org, [entry.id])
        others = await intents.live(transaction, org, linked.links, transaction.now, self._limits.page, entry.author)
        exclusive, blocked = await intents.standing(transaction, entry.id)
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

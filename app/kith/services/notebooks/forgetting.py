"""Forgetting notes: one, one agent's about a person, or every agent's. It works without the entitlement."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace

from kith.domain.callers import Caller, Permission
from kith.domain.contacts import contact_key
from kith.domain.entries import EntryFilter, EntryStatus
from kith.domain.erasure import Erasure
from kith.domain.errors import Invalid, NotFound
from kith.domain.notebooks.conversations import Conversation, NoticingState
from kith.domain.notebooks.notes import ContactInput
from kith.domain.notebooks.readers import Reader, notebook_of, reach_of
from kith.services.core import Core
from kith.services.notebooks.notes import existing_note
from kith.services.receipts import once, receipt_id
from kith.store import audit, entry_lists, scrubs
from kith.store.notebooks import contacts, conversations, note_lists, notes
from kith.store.writer import Transaction


class Forgetting:
    def __init__(self, core: Core) -> None:
        self._core = core

    async def delete_note(self, caller: Caller, note_id: str) -> str:
        caller.require(Permission.MANAGE)

        async def work(transaction: Transaction) -> str:
            async def act() -> str:
                note = await existing_note(transaction, reach_of(caller), note_id)
                await notes.delete(transaction, [note])
                await notes.veto(transaction, note)
                await scrubs.mark_due(transaction)
                await audit.record(transaction, caller, "delete_note", note_id)
                return note_id

            return await once(transaction, receipt_id(caller, "delete_note", note_id), act)

        return await self._core.writer.write(caller.org, work, vital=True)

    async def scrub_due(self, caller: Caller) -> bool:
        """Whether something that the caller's own organization has forgotten is still in the store's files."""
        caller.require(Permission.MANAGE)
        return await scrubs.due(self._core.database, caller.org)

    async def forget_contact(self, caller: Caller, wanted: ContactInput) -> Erasure:
        """By the exact stored key."""
        caller.require(Permission.MANAGE)
        agent = notebook_of(caller, wanted.agent)

        async def forget(transaction: Transaction) -> Erasure:
            erasure = await _forget(transaction, reach_of(caller), wanted.contact_key, agent, working=False)
            if not erasure.notes_deleted:
                raise NotFound("This agent has no notes under exactly this contact key.", field="contact_key")
            return erasure

        return await erase_once(self._core, caller, "forget_contact", wanted, forget)

    async def wipe_contact(self, caller: Caller, wanted: ContactInput) -> Erasure:
        """By the key as typed. A wipe is the one thing in which a bound key reaches other agents' notebooks."""
        caller.require(Permission.MANAGE)
        key, reader = own_key(caller, wanted.contact_key), replace(reach_of(caller), reach=None)
        return await erase_once(
            self._core, caller, "wipe_contact", wanted, lambda tx: _forget(tx, reader, key, wanted.agent, working=True)
        )


def own_key(caller: Caller, typed: str) -> str:
    key = contact_key(typed, caller.organization.region)
    if key is None:
        raise Invalid("A withheld number is nobody, and nothing is kept under it.", field="contact_key")
    return key


async def erase_once(
    core: Core, caller: Caller, action: str, request: object, erase: Callable[[Transaction], Awaitable[Erasure]]
) -> Erasure:
    """Run a deletion and put it in the audit log. A retry is given the first receipt."""

    async def work(transaction: Transaction) -> Erasure:
        async def act() -> str:
            erasure = await erase(transaction)
            # Even if nothing went, or the mark would tell the caller of notes that it cannot read.
            await scrubs.mark_due(transaction)
            await audit.record(transaction, caller, action, erasure.entity_id, **erasure.audited())
            return erasure.dumps()

        receipt = Erasure.loads(await once(transaction, receipt_id(caller, action, request), act))
        return replace(receipt, scrub_due=await scrubs.due(transaction, caller.org))

    return await core.writer.write(caller.org, work, vital=True)


async def _forget(transaction: Transaction, reader: Reader, key: str, agent: str | None, *, working: bool) -> Erasure:
    everyone = Reader(transaction.org, expired_too=True)
    noted, readable = await note_lists.to_forget(transaction, reader, [key], agent, working=working)
    await notes.delete(transaction, noted)
    await conversations.update(
        transaction, _forgotten(await conversations.of_contacts(transaction, everyone, [key], agent))
    )

    held = (await contacts.holders(transaction, transaction.org, [key]))[key]
    entries = 0
    if len(held) == 1:
        about = EntryFilter(entity_id=held[0].id, statuses=list(EntryStatus))
        entries = await entry_lists.count(transaction, transaction.org, about)
    left = await conversations.of_contacts(transaction, reader, [key], None)
    return Erasure(notes_deleted=len(readable), conversations_left=len(left), entries_left=entries)


def _forgotten(held: Sequence[Conversation]) -> list[Conversation]:
    """Whatever has been said so far must not be noted by a job that is waiting, running or yet to be retried."""
    waiting = (each for each in held if each.noticing in (NoticingState.PENDING, NoticingState.FAILED))
    return [replace(each, forgotten_turns=each.turn_count) for each in waiting]

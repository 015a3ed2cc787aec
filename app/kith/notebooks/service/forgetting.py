"""Forgetting a note, a turn, a conversation, or all that notebooks know of a person. It needs no entitlement."""

from collections.abc import Sequence
from dataclasses import replace

from kith.auth.repository import audit
from kith.core.caller import Caller, Permission
from kith.core.errors import NotFound, existing
from kith.db import scrub_marks
from kith.db.backend import Service
from kith.db.idempotency import write_once
from kith.db.writer import Transaction
from kith.entities.repository import key_holders
from kith.entries.models import EntryFilter, EntryStatus
from kith.entries.repository import lists
from kith.notebooks.models.conversations import Conversation, NoticingState
from kith.notebooks.models.notes import ContactInput, Note
from kith.notebooks.models.readers import Reader, notebook_of, reach_of
from kith.notebooks.models.turns import turn_place
from kith.notebooks.repository import conversations, note_lists, notes, turns
from kith.notebooks.service.conversations.turns import exchanges, withdraw, withdraw_sources
from kith.notebooks.service.notes import existing_note
from kith.privacy.models import Erasure
from kith.privacy.service.once import erase_once, own_key


class Forgetting(Service):
    async def delete_note(self, caller: Caller, note_id: str) -> str:
        caller.require(Permission.MANAGE)

        async def work(transaction: Transaction) -> str:
            note = await existing_note(transaction, reach_of(caller), note_id)
            await withdraw_sources(transaction, [note])
            await notes.delete(transaction, [note])
            await notes.veto(transaction, note)
            await scrub_marks.mark_due(transaction)
            await audit.record(transaction, caller, "delete_note", note_id)
            return note_id

        return await write_once(self._writer, caller, work, str, "delete_note", note_id, vital=True)

    async def withdraw_turn(self, caller: Caller, turn_id: str) -> Erasure:
        """With the reply to it, and the notes that were noticed in them."""
        caller.require(Permission.MANAGE)
        conversation_id, _ = existing(turn_place(turn_id), "turn")

        async def forget(transaction: Transaction) -> Erasure:
            readable = await conversations.by_ids(transaction, reach_of(caller), [conversation_id])
            said = existing((readable and await exchanges(transaction, [(turn_id, ())])) or None, "turn")
            ids = {turn.id for turn in said}
            noted = [
                note for note in await _learned(transaction, conversation_id) if ids.intersection(note.turn_ids or ())
            ]
            await notes.delete(transaction, noted)
            return Erasure(notes_deleted=len(noted), turns_withdrawn=len(await withdraw(transaction, said)))

        return await erase_once(self._writer, caller, "withdraw_turn", turn_id, forget, turn_id)

    async def delete_conversation(self, caller: Caller, conversation_id: str) -> Erasure:
        """With its transcript and what was learned in it, apart from confirmed business notes."""
        caller.require(Permission.MANAGE)

        async def forget(transaction: Transaction) -> Erasure:
            conversation = await conversations.existing(transaction, reach_of(caller), conversation_id)
            await notes.delete(transaction, noted := await _learned(transaction, conversation_id))
            await conversations.delete(transaction, [conversation])
            return Erasure(notes_deleted=len(noted), conversations_deleted=1)

        return await erase_once(self._writer, caller, "delete_conversation", conversation_id, forget, conversation_id)

    async def scrub_due(self, caller: Caller) -> bool:
        """Whether something that the caller's own organization has forgotten is still in the store's files."""
        caller.require(Permission.MANAGE)
        return await scrub_marks.due(self._database, caller.org)

    async def forget_contact(self, caller: Caller, wanted: ContactInput) -> Erasure:
        """By the exact stored key."""
        caller.require(Permission.MANAGE)
        agent = notebook_of(caller, wanted.agent)

        async def forget(transaction: Transaction) -> Erasure:
            erasure = await _forget(transaction, reach_of(caller), wanted.contact_key, agent, working=False)
            if not erasure.notes_deleted and not erasure.turns_withdrawn:
                raise NotFound("This agent remembers nothing under exactly this contact key.", field="contact_key")
            return erasure

        return await erase_once(self._writer, caller, "forget_contact", wanted, forget)

    async def wipe_contact(self, caller: Caller, wanted: ContactInput) -> Erasure:
        """By the key as typed. A wipe is the one thing in which a bound key reaches other agents' notebooks."""
        caller.require(Permission.MANAGE)
        key, reader = own_key(caller, wanted.contact_key), replace(reach_of(caller), reach=None)
        return await erase_once(
            self._writer,
            caller,
            "wipe_contact",
            wanted,
            lambda tx: _forget(tx, reader, key, wanted.agent, working=True),
        )


async def _forget(transaction: Transaction, reader: Reader, key: str, agent: str | None, *, working: bool) -> Erasure:
    everyone = Reader(transaction.org, expired_too=True)
    noted, readable = await note_lists.to_forget(transaction, reader, [key], agent, working=working)
    await notes.delete(transaction, noted)
    talks = await conversations.of_contacts(transaction, everyone, [key], agent)
    await conversations.update(transaction, _forgotten(talks))
    said = await turns.of_conversations(transaction, everyone, [each.id for each in talks])
    withdrawn = await withdraw(transaction, (turn for some in said.values() for turn in some))

    held = (await key_holders.of(transaction, transaction.org, [key]))[key]
    entries = 0
    if len(held) == 1:
        about = EntryFilter(entity_id=held[0].id, statuses=list(EntryStatus))
        entries = await lists.count(transaction, transaction.org, about)
    left = {each.id for each in await conversations.of_contacts(transaction, reader, [key], None)}
    return Erasure(
        notes_deleted=len(readable),
        turns_withdrawn=sum(turn.conversation_id in left for turn in withdrawn),
        conversations_left=len(left),
        entries_left=entries,
    )


async def _learned(transaction: Transaction, conversation_id: str) -> list[Note]:
    everyone = Reader(transaction.org, expired_too=True)
    found = await note_lists.of_conversations(transaction, everyone, [conversation_id])
    return [note for note in found[conversation_id] if note.follows_conversation]


def _forgotten(held: Sequence[Conversation]) -> list[Conversation]:
    """Whatever has been said so far must not be noted by a job that is waiting, running or yet to be retried."""
    waiting = (each for each in held if each.noticing in (NoticingState.PENDING, NoticingState.FAILED))
    return [replace(each, forgotten_turns=each.turn_count) for each in waiting]

"""Keeps notes and conversations with their people while records change, as a step of a larger write."""

from collections.abc import AsyncIterator, Collection, Mapping, Sequence
from contextlib import asynccontextmanager
from dataclasses import replace

from rapidfuzz.distance import OSA

from kith.auth.repository import organizations
from kith.db.writer import Transaction
from kith.entities.contact_keys import is_desk, record_keys
from kith.entities.repository import key_holders, records
from kith.entities.service.regrouping import Regrouping
from kith.notebooks.key_holders import MOST_PEOPLE, Holding, Owner, former_keys, place, stamp
from kith.notebooks.models.conversations import Conversation
from kith.notebooks.models.readers import Reader
from kith.notebooks.repository import contacts, conversations, note_lists, notes, sessions, turns


@asynccontextmanager
async def following_holders(transaction: Transaction, change: Regrouping) -> AsyncIterator[None]:
    keys = {*change.keys, *(key for record_id in change.rekeyed for key in former_keys(record_id))}
    before = await contacts.holdings(transaction, transaction.org, {*keys, *change.gained})
    yield
    for key, after in (await contacts.holdings(transaction, transaction.org, before)).items():
        crowded = len({each.entity_id for each in before[key]}) >= MOST_PEOPLE
        if key in keys or ([each[:2] for each in after] != [each[:2] for each in before[key]] and not crowded):
            await _settle(transaction, key, before[key], after)


async def _settle(transaction: Transaction, key: str, before: Sequence[Holding], after: Sequence[Holding]) -> None:
    org, everyone = transaction.org, Reader(transaction.org, expired_too=True)
    noted, _ = await note_lists.to_forget(transaction, everyone, [key], None, working=False)
    held = await conversations.of_contacts(transaction, everyone, [key], None)
    if await _was_mistyped(transaction, key, before):
        made_since = min(each.updated_at for each in before)
        noted = [note for note in noted if note.holders or note.created_at >= made_since]
        held = [each for each in held if each.holders or each.started_at >= made_since]
    stamps = {note.id: note.holders or stamp(note.created_at, before, after) for note in noted}
    stamps |= {each.id: each.holders or stamp(each.started_at, before, after) for each in held}
    owners = await _owners(transaction, {record_id for each in stamps.values() for record_id in each or ()})
    present = {each.entity_id for each in after}
    places = {i: (holders, *place(key, holders, owners, present)) for i, holders in stamps.items() if holders}

    changed_notes, changed = [], []
    for note in noted:
        holders, under, set_aside = places.get(note.id, (None, key, False))
        if (placed := replace(note.under(org, under), holders=holders, set_aside=set_aside)) != note:
            changed_notes.append((note, placed))
    for conversation in held:
        holders, under, set_aside = places.get(conversation.id, (None, key, False))
        if (moved := replace(conversation, holders=holders, set_aside=set_aside)) != conversation or under != key:
            changed.append(moved if under == key else _under(moved, under))
    await notes.move(transaction, changed_notes)
    await conversations.update(transaction, changed)
    await turns.refile(transaction, changed)
    if elsewhere := [each for each in changed if each.contact_key != key]:
        await contacts.repoint(transaction, "Conversation", [each.id for each in elsewhere])
        await sessions.catch_up(transaction, await organizations.current(transaction), elsewhere)
    await contacts.drop_unused(transaction, [key])


async def _was_mistyped(transaction: Transaction, key: str, before: Sequence[Holding]) -> bool:
    """Whether all who held the key now have one that is a slip away. What was under it before them is a stranger's."""
    found = await records.by_ids(transaction, transaction.org, [each.record_id for each in before]) if before else {}
    held = [record_keys(record.profile) for record in found.values() if not record.former]
    return bool(held) and all(key not in own and any(OSA.distance(key, new) == 1 for new in own) for own in held)


def _under(conversation: Conversation, key: str) -> Conversation:
    """A job that is under way would note under the old key, and the vetoes' marks were made from it."""
    forgotten = conversation.turn_count if conversation.vetoes else conversation.forgotten_turns
    return replace(conversation, contact_key=key, lease=None, forgotten_turns=forgotten)


async def _owners(transaction: Transaction, record_ids: Collection[str]) -> Mapping[str, Owner]:
    found = await records.by_ids(transaction, transaction.org, record_ids) if record_ids else {}
    keys = {record.id: [key for key in record_keys(record.profile) if not is_desk(key)] for record in found.values()}
    held = await key_holders.of(transaction, transaction.org, {key for own in keys.values() for key in own})
    return {
        record.id: Owner(
            record.entity_id, [key for key in keys[record.id] if [each.id for each in held[key]] == [record.entity_id]]
        )
        for record in found.values()
    }

"""Erasing or exporting everything that is held on one person. Both work without the entitlement."""

import json
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from pydantic_core import to_jsonable_python

from kith.domain.callers import Caller, Permission
from kith.domain.entries import Entry
from kith.domain.errors import NotFound
from kith.domain.notebooks.conversations import MOST_TURNS
from kith.domain.notebooks.notes import Erasure, Note
from kith.domain.notebooks.readers import Reader, reach_of
from kith.domain.paging import Window
from kith.domain.people import EraseInput, Person
from kith.domain.times import now
from kith.services import people
from kith.services.core import Core
from kith.services.notebooks.forgetting import erase_once, own_key
from kith.services.people import Found
from kith.store import audit, entries, entry_lists, erasure, scrubs
from kith.store.database import Runner
from kith.store.notebooks import conversations, note_lists, notes
from kith.store.writer import Transaction

EXPORT_VERSION = 1
_EVERY_REVISION = Window(2**31)
_INTERNAL = {
    "space",
    "gist",
    "due_at",
    "lease",
    "attempts",
    "vetoes",
    "forgotten_turns",
    "profile",
    "redacted",
    "position",
}


class Erasing:
    def __init__(self, core: Core) -> None:
        self._core = core

    async def erase(self, caller: Caller, wanted: EraseInput) -> Erasure:
        caller.require(Permission.MANAGE)
        reader = replace(reach_of(caller), reach=None)
        if wanted.dry_run:
            database = self._core.database
            found = await _found(database, caller, wanted)
            readable = await note_lists.of_contacts(database, reader, found.contact_keys)
            return await _receipt(database, reader, found, readable, dry_run=True)

        async def erase(transaction: Transaction) -> Erasure:
            found = await _found(transaction, caller, wanted)
            noted, readable = await note_lists.to_forget(transaction, reader, found.contact_keys, None, working=True)
            receipt = await _receipt(transaction, reader, found, readable, dry_run=False)
            await notes.delete(transaction, noted)
            everyone = Reader(caller.org, expired_too=True)
            await conversations.delete(
                transaction, await conversations.of_contacts(transaction, everyone, found.contact_keys, None)
            )
            if found.entity is not None:
                await erasure.erase(transaction, found.held)
            return receipt

        return await erase_once(self._core, caller, "erase_person", wanted, erase)

    async def export(self, caller: Caller, person: Person) -> dict[str, Any]:
        """Everything that erasing would remove and that the caller may read, with the shared entries too."""
        for permission in (Permission.MANAGE, Permission.READ, Permission.RECORDS):
            caller.require(permission)
        database, org, reader = self._core.database, caller.org, reach_of(caller)
        found = await _found(database, caller, person)
        stored = await entries.by_ids(database, org, [entry_id for entry_id, _ in found.held.entries])
        revisions = await entry_lists.revisions(database, org, stored, _EVERY_REVISION)
        held = await conversations.of_contacts(database, reader, found.contact_keys, None)
        turns = await conversations.turns(database, reader, [each.id for each in held], 0, MOST_TURNS)
        noted = await note_lists.of_contacts(database, reader, found.contact_keys)
        shared = set(found.held.shared_entries)
        await self._core.writer.write(org, lambda tx: audit.record(tx, caller, "export_person", found.entity_id))
        return {
            "version": EXPORT_VERSION,
            "exported_at": now().isoformat(),
            "entity": found.entity and _plain(found.entity),
            "contact_keys": found.contact_keys,
            "records": [_plain(record) | {"data": json.loads(record.data)} for record in found.held.records],
            "entries": [
                _entry(entry)
                | {"shared": entry.id in shared, "revisions": [_entry(r.entry) for r in revisions[entry.id].nodes]}
                for entry in stored.values()
            ],
            "conversations": [_plain(each) | {"turns": list(map(_plain, turns[each.id]))} for each in held],
            "notes": list(map(_plain, noted)),
        }


async def _found(runner: Runner, caller: Caller, person: Person) -> Found:
    key = own_key(caller, person.contact_key) if person.contact_key else people.named_key(caller, person)
    found = await people.find(runner, caller.org, person.entity_id, key)
    if person.entity_id is not None and found.entity is None:
        raise NotFound("There is no entity with this id.", field="id")
    return found


async def _receipt(runner: Runner, reader: Reader, found: Found, noted: Sequence[Note], *, dry_run: bool) -> Erasure:
    """It counts only the notes and conversations that the reader may read."""
    held = await conversations.of_contacts(runner, reader, found.contact_keys, None)
    return Erasure(
        entity_id=found.entity_id,
        notes_deleted=len(noted),
        conversations_deleted=len(held),
        entries_deleted=len(found.held.own_entries),
        records_deleted=len(found.held.records),
        contacts_deleted=len(({note.contact_key for note in noted} | {each.contact_key for each in held}) - {None}),
        shared_entry_ids=found.held.shared_entries,
        entries_left=len(found.held.shared_entries),
        dry_run=dry_run,
        scrub_due=await scrubs.due(runner, reader.org),
    )


def _plain(thing: object) -> dict[str, Any]:
    return {name: value for name, value in to_jsonable_python(thing).items() if name not in _INTERNAL}


def _entry(entry: Entry) -> dict[str, Any]:
    return _plain(entry) | {"metadata": entry.metadata and json.loads(entry.metadata)}
